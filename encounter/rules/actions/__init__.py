"""What a combatant can do. Each action is here whole: its command, event, words and rule."""
