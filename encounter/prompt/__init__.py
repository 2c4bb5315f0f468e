"""`encounter play`: a fight run line by line, from a terminal or a pipe."""
