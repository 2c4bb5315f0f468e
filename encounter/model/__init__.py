"""What a fight is made of: machines, dice, the state, and the changes that move it on."""
