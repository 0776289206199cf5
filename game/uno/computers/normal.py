"""The normal level: a few plain rules, such as a careful person follows."""

import random

from game.uno.cards import DRAW_TWO, SKIP, WILD_FOUR, Card, Color, color_of, face_of, is_wild
from game.uno.computers.options import decline, honest_cards, moves_hands
from game.uno.moves import CHALLENGE, UnoMove
from game.uno.view import RoundView

_NEARLY_OUT = 2  # Cards.
_SUSPICIOUS_HAND = 8  # So many cards rarely lack a color.


def take_turn(view: RoundView, rng: random.Random) -> UnoMove:
    if view.color is None:
        return UnoMove("color", color=longest_color(view))
    if cards := honest_cards(view):
        return max((best_play_of(view, card) for card in cards), key=lambda move: _preference(view, move))
    return CHALLENGE if "challenge" in view.allowed and _doubts(view) else decline(view)


def longest_color(view: RoundView) -> Color:
    return max(view.colors, key=lambda color: _held(view, color))


def best_play_of(view: RoundView, card: Card) -> UnoMove:
    """Play a wild for the longest color, and a 7 for the smallest hand."""
    if view.edition.face(card).names_color:
        return UnoMove("play", card, longest_color(view))
    return max(view.plays_of(card), key=lambda move: swap_gain(view, move))


def swap_gain(view: RoundView, move: UnoMove) -> int:
    """How many cards fewer the seat will hold because `move` makes hands change places."""
    if move.card is None or not moves_hands(view, move.card):
        return 0
    giver = view.order_of_play[-1] if move.target is None else move.target
    return len(view.hand) - 1 - view.sizes[giver]


def _preference(view: RoundView, move: UnoMove) -> tuple[int, ...]:
    """Rank a play by the rules, the weightiest first."""
    card = move.card
    assert card
    must_stop = view.sizes[view.order_of_play[0]] <= _NEARLY_OUT
    return (
        swap_gain(view, move),
        must_stop and face_of(card) in (SKIP, DRAW_TWO, WILD_FOUR),
        not is_wild(card),
        _held(view, move.color or color_of(card)),
        view.edition.face(card).points,
    )


def _held(view: RoundView, color: Color | None) -> int:
    return sum(color_of(card) == color for card in view.hand)


def _doubts(view: RoundView) -> bool:
    """Doubt a Wild Draw Four from a large hand, or from a player lately shown to bluff."""
    suspect = view.order_of_play[-1]
    has_bluffed = any(event.kind == "bluff" and event.other == suspect for event in view.history)
    return has_bluffed or view.sizes[suspect] >= _SUSPICIOUS_HAND
