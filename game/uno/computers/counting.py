"""What the discards and the public history tell about the other hands.

A set of cards is an integer with one bit for each card of the full deck, which makes counting cheap.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from game.uno.cards import COLORS, WILD_FOUR, Card, Color, color_of, face_of, is_wild
from game.uno.editions.classic import CLASSIC, DECK
from game.uno.events import Event
from game.uno.view import RoundView


def _cards_where(test: Callable[[Card], bool]) -> int:
    return sum(1 << index for index, card in enumerate(DECK) if test(card))


def _of_color(color: Color | None) -> int:
    return _cards_where(lambda card: color_of(card) == color)


def _of_face(face: str) -> int:
    return _cards_where(lambda card: face_of(card) == face)


_SETS_COLOR = ("first", "color", "play", "jump")
_ANY = (1 << len(DECK)) - 1
WILDS = _cards_where(is_wild)
OF_COLOR = {color: _of_color(color) for color in COLORS}
SAME_FACE = {card: _of_face(face_of(card)) for card in CLASSIC.cards}
_SAME_COLOR = {card: _of_color(color_of(card)) for card in CLASSIC.cards}
_COPIES = {card: SAME_FACE[card] & _SAME_COLOR[card] for card in CLASSIC.cards}


def fitting(top: Card, color: Color) -> int:
    return OF_COLOR[color] | SAME_FACE[top] | WILDS


def answered_by(hand: Iterable[Card]) -> int:
    """The colored cards on which `hand` can play without a wild."""
    cards = 0
    for card in hand:
        cards |= _SAME_COLOR[card] | SAME_FACE[card]
    return cards & ~WILDS


def share(part: int, whole: int) -> float:
    """How much of `whole` is in `part`."""
    return (part & whole).bit_count() / whole.bit_count() if whole else 0.0


def unseen_cards(view: RoundView) -> int:
    """The cards in the draw pile or in other hands, if the deck is a full one."""
    unseen = _ANY
    for card in view.discard + view.hand:
        copies = unseen & _COPIES[card]
        unseen ^= copies & -copies
    return unseen


@dataclass(slots=True)
class Guess:
    """What one opponent may hold."""

    slots: list[int]  # For each card held, the cards that it may be. Older ones, of which more is known, come first.
    named: Color | None = None  # Named with a wild, and not drawn on since.
    abandoned: Color | None = None  # The last color that they changed away from.

    @property
    def size(self) -> int:
        return len(self.slots)

    @property
    def possible(self) -> int:
        """Every card that they may hold: the newest slot is the widest."""
        return self.slots[-1]

    def lacks(self, cards: int) -> float:
        """The chance that they hold none of `cards`."""
        return math.prod(1 - share(cards, slot) for slot in self.slots)

    def rule_out(self, cards: int) -> None:
        self.slots = [slot & ~cards for slot in self.slots]

    def remove(self, card: Card) -> None:
        """Give up the oldest slot that can have been `card`. If none can, they drew by choice: trust nothing."""
        for index, slot in enumerate(self.slots):
            if slot & _COPIES[card]:
                del self.slots[index]
                return
        self.slots = [_ANY] * (self.size - 1)


def guess_hands(view: RoundView, unseen: int) -> dict[int, Guess]:
    """Follow each opponent through the history, supposing that they seldom bluff or draw by choice."""
    events = _since_hands_moved(view.history)
    sizes = list(view.sizes)
    for event in events:  # Undo them, to find the sizes before the first.
        if event.kind in ("play", "jump"):
            sizes[event.seat] += 1
        elif event.kind in ("draw", "take"):
            sizes[event.seat] -= event.count
    guesses = {seat: Guess([_ANY] * sizes[seat]) for seat in view.opponents}

    color = None
    claim = None  # The player of a Wild Draw Four that is still in doubt, and the color that it denies.
    for event, following in zip(events, (*events[1:], None), strict=False):
        if guess := guesses.get(event.seat):
            _learn(guess, event, following, color)
        if event.kind in ("play", "bluff"):
            denies = event.card == WILD_FOUR and view.rules.challenge and guess
            claim = (event.seat, color) if denies and color else None
        elif claim and event.kind == "take" and event.seat != claim[0]:
            guesses[claim[0]].rule_out(OF_COLOR[claim[1]])
            claim = None
        color = event.color if event.kind in _SETS_COLOR else color
    for guess in guesses.values():
        guess.slots = [slot & unseen or unseen for slot in guess.slots]
    return guesses


def color_before_last_play(view: RoundView) -> Color | None:
    colors = [event.color for event in view.history if event.kind in _SETS_COLOR]
    return colors[-2] if len(colors) > 1 else None


def _since_hands_moved(history: Sequence[Event]) -> Sequence[Event]:
    for index in reversed(range(len(history))):
        if history[index].kind in ("swap", "rotate", "join"):
            return history[index + 1 :]
    return history


def _learn(guess: Guess, event: Event, following: Event | None, color: Color | None) -> None:
    """Take in one of an opponent's events, which happened with `color` in force."""
    if event.kind == "take":
        guess.slots += [_ANY] * event.count
    elif event.kind == "draw" and event.card and event.color:
        guess.slots += [_ANY] * event.count
        guess.rule_out(fitting(event.card, event.color))
        if event.count and following and following.seat == event.seat and following.kind in ("play", "pass", "call"):
            guess.slots[-1] = _ANY  # The last card drawn did fit.
        if guess.named == event.color:
            guess.named = None
    elif event.kind in ("play", "jump") and event.card:
        guess.remove(event.card)
        if is_wild(event.card):
            guess.named = event.color
        if event.color != color:
            guess.abandoned = color
