"""What every rule works with: the scene, dice, checks, damage and relations."""
