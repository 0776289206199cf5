"""The likeness card game. The three functions here are public; the modules beneath are internal."""

from game.likeness.scoring import best_likeness_score, calc_likeness_score, find_winner

__all__ = ["best_likeness_score", "calc_likeness_score", "find_winner"]
