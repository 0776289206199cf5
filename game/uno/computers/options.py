"""The moves open to a seat, and the facts about the table that every level needs."""

from game.uno.cards import COLORS, WILD_FOUR, Card, color_of, face_of, is_wild
from game.uno.moves import UnoMove
from game.uno.view import RoundView

CALL, CATCH, CHALLENGE = UnoMove("call"), UnoMove("catch"), UnoMove("challenge")
DRAW, PASS = UnoMove("draw"), UnoMove("pass")


def plays_of(view: RoundView, card: Card) -> list[UnoMove]:
    """Every way to play `card`: one for each color of a wild, and for each player that a 7 can swap with."""
    if is_wild(card):
        return [UnoMove("play", card, color) for color in COLORS]
    if face_of(card) == "7" and moves_hands(view, card):
        return [UnoMove("play", card, target=seat) for seat in view.opponents]
    return [UnoMove("play", card)]


def moves_hands(view: RoundView, card: Card) -> bool:
    return view.rules.seven_zero and face_of(card) in ("7", "0") and len(view.hand) > 1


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
