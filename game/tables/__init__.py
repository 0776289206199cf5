"""One table a channel: its seats, its host, its clock and its saving, whatever the game."""
