"""B11: the GM's word. Each ruling is here whole: its command, event, words and rule."""
