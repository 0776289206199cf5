"""The easy level: any fitting card, and any color."""

import random

from game.uno.computers.options import decline, honest_cards
from game.uno.moves import UnoMove
from game.uno.view import RoundView


def take_turn(view: RoundView, rng: random.Random) -> UnoMove:
    if view.color is None:
        return UnoMove("color", color=rng.choice(view.colors))
    fitting = honest_cards(view)
    if not fitting:
        return decline(view)
    # Choosing from the hand makes a card that is held twice twice as likely.
    card = rng.choice([card for card in view.hand if card in fitting])
    return rng.choice(view.plays_of(card))
