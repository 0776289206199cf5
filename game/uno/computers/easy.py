"""The easy level: any fitting card, and any color."""

import random

from game.uno.cards import COLORS
from game.uno.computers.options import decline, honest_cards, plays_of
from game.uno.moves import UnoMove
from game.uno.view import RoundView


def take_turn(view: RoundView, rng: random.Random) -> UnoMove:
    if view.color is None:
        return UnoMove("color", color=rng.choice(COLORS))
    fitting = honest_cards(view)
    if not fitting:
        return decline(view)
    # Choosing from the hand makes a card that is held twice twice as likely.
    card = rng.choice([card for card in view.hand if card in fitting])
    return rng.choice(plays_of(view, card))
