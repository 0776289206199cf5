"""One round of classic UNO as data, and the questions that can be asked of it."""

from typing import Literal

from msgspec import Struct

from game.uno.cards import DRAW_TWO, WILD_FOUR, Card, Cards, Color, color_of, face_of, in_order, is_wild
from game.uno.house import Rules

MIN_PLAYERS, MAX_PLAYERS = 2, 10
HISTORY = 60  # Events kept in a round, so that a long game costs no more to save than a short one.

EventKind = Literal[
    "first",  # `card` was turned up at the deal by `seat`.
    "play",  # `card` was played, with `color` in force after it.
    "jump",  # As "play", but out of turn.
    "color",  # `color` was named for a first Wild.
    "draw",  # `count` cards were drawn as a turn, with `color` in force and `card` on top.
    "take",  # `count` cards were drawn as a debt or a penalty.
    "pass",
    "skip",
    "reverse",
    "bluff",  # `seat` challenged `other`, who had bluffed.
    "honest",  # `seat` challenged `other`, who had held no card of `color`.
    "call",
    "catch",  # `seat` caught `other`.
    "swap",  # `seat` swapped hands with `other`.
    "rotate",  # Every hand moved on one seat; `count` is the direction.
    "reshuffle",
    "timeout",
    "join",
    "leave",
    "out",  # `seat` went out, in place `count`.
]


class Event(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Something that the whole table saw. It never names a hidden card."""

    kind: EventKind
    seat: int
    card: Card | None = None
    color: Color | None = None
    count: int = 0
    other: int | None = None


class Suspect(Struct, frozen=True):
    """A Wild Draw Four open to challenge: its player's other cards, and the color then in force."""

    seat: int
    hand: Cards
    color: Color | None


class Shown(Struct, frozen=True):
    """The hand that a challenge showed to the challenger alone."""

    to: int
    owner: int
    hand: Cards


class Round(Struct, omit_defaults=True):
    """The whole truth of a round. Only `rules.apply` changes one, and only in its own copy."""

    rules: Rules
    seed: str
    hands: tuple[Cards, ...]
    draw: Cards  # The first is drawn next.
    discard: Cards  # The last is on top.
    color: Color | None  # None until a first Wild is named.
    turn: int | None  # None once the round is over.
    direction: int = 1
    owed: int = 0
    drawn: Card | None = None  # Just drawn, and playable.
    suspect: Suspect | None = None
    shown: Shown | None = None
    called: frozenset[int] = frozenset()
    exposed: int | None = None
    places: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    winner: int | None = None
    points: int = 0
    reshuffles: int = 0
    turns: int = 0  # Turns begun.
    steps: int = 0  # Moves that changed what can be played.
    history: tuple[Event, ...] = ()

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def players(self) -> list[int]:
        """The seats still in the round."""
        return [seat for seat in range(len(self.hands)) if self.is_playing(seat)]

    def is_playing(self, seat: int) -> bool:
        return 0 <= seat < len(self.hands) and seat not in self.left and seat not in self.places

    def after(self, seat: int) -> int:
        """The next seat in the direction of play that is still in the round."""
        seat = (seat + self.direction) % len(self.hands)
        while not self.is_playing(seat):
            seat = (seat + self.direction) % len(self.hands)
        return seat

    def fits(self, card: Card) -> bool:
        return is_wild(card) or color_of(card) == self.color or face_of(card) == face_of(self.top)

    def answers_debt(self, card: Card) -> bool:
        stacking = self.rules.stacking
        if stacking == "off":
            return False
        if card == WILD_FOUR:
            return self.top == WILD_FOUR or stacking != "same"
        if face_of(card) != DRAW_TWO:
            return False
        return self.top != WILD_FOUR or (stacking == "any" and color_of(card) == self.color)

    def can_jump_in(self, card: Card) -> bool:
        return self.rules.jump_in and card == self.top and not (is_wild(card) or self.owed or self.drawn)

    def playable(self, seat: int) -> Cards:
        """The different cards that `seat` may play now, on turn or by jumping in."""
        if self.turn is None or self.color is None:
            return ()
        if seat != self.turn:
            allowed = self.can_jump_in
        elif self.drawn:
            return (self.drawn,)
        else:
            allowed = self.answers_debt if self.owed else self.fits
        return in_order(filter(allowed, set(self.hands[seat])))

    def swaps(self, seat: int, card: Card) -> bool:
        """Whether playing `card` needs a player to swap hands with."""
        return self.rules.seven_zero and face_of(card) == "7" and len(self.hands[seat]) > 1
