"""The expert level: it takes the move with the best chance of winning, by a network that learned from its own games."""

import random

from game.uno.computers import hard, learned
from game.uno.moves import UnoMove
from game.uno.view import RoundView


def take_turn(view: RoundView, rng: random.Random) -> UnoMove:
    """Where the network was not trained, play as `hard` does."""
    if not learned.can_judge(view):
        return hard.take_turn(view, rng)
    if len(view.moves) == 1:
        return view.moves[0]
    return learned.best_move(view, learned.chances(view))
