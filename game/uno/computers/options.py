"""The moves open to a seat, and the facts about the table that every level needs."""

from game.uno.cards import WILD_FOUR, Card, color_of
from game.uno.moves import DRAW, PASS, UnoMove
from game.uno.view import RoundView


def moves_hands(view: RoundView, card: Card) -> bool:
    return view.rules.moves_hands(card, len(view.hand))


def is_bluff(view: RoundView, card: Card) -> bool:
    """Whether `card` would be a dishonest Wild Draw Four. One that answers a debt claims nothing."""
    return card == WILD_FOUR and not view.owed and any(color_of(held) == view.color for held in view.hand)


def honest_cards(view: RoundView) -> list[Card]:
    """The different playable cards, less a bluff, unless forced play leaves nothing else."""
    cards = [card for card in view.playable if not is_bluff(view, card)]
    return cards if cards or decline(view).verb in view.allowed else list(view.playable)


def decline(view: RoundView) -> UnoMove:
    """The move that plays no card."""
    return PASS if view.drawn else DRAW
