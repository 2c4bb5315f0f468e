"""When actions happen: in turns, or declared and then resolved together."""
