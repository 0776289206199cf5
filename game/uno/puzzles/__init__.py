"""The daily puzzle: two open hands, and a number of moves in which to go out against the best defense."""
