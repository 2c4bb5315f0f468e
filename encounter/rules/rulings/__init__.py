"""B11: the GM's rulings. Each is here whole: its command, event, words and rule."""
