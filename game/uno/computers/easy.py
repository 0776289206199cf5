"""The easy level: any fitting card that spares its partner, and any color."""

import random

from game.uno.computers.options import decline, honest_cards, plays_from, sparing_partner
from game.uno.moves import UnoMove
from game.uno.view import RoundView


def take_turn(view: RoundView, rng: random.Random) -> UnoMove:
    if view.color is None:
        return UnoMove("color", color=rng.choice(view.colors))
    fitting = sparing_partner(view, honest_cards(view))
    if not fitting:
        return decline(view)
    # Choosing from the hand makes a card that is held twice twice as likely.
    card = rng.choice([card for card in view.hand if card in fitting])
    return rng.choice(plays_from(view, card))
