"""UNO cards, known by their codes, and the shuffle."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

Color = Literal["red", "yellow", "blue", "green"]
Card = Literal[
    "R0", "R1", "R2", "R3", "R4", "R5", "R6", "R7", "R8", "R9", "RS", "RR", "RD",
    "Y0", "Y1", "Y2", "Y3", "Y4", "Y5", "Y6", "Y7", "Y8", "Y9", "YS", "YR", "YD",
    "B0", "B1", "B2", "B3", "B4", "B5", "B6", "B7", "B8", "B9", "BS", "BR", "BD",
    "G0", "G1", "G2", "G3", "G4", "G5", "G6", "G7", "G8", "G9", "GS", "GR", "GD",
    "W", "W4",
]  # fmt: skip
Cards = tuple[Card, ...]

COLORS: tuple[Color, ...] = get_args(Color)
CARDS: Cards = get_args(Card)
BY_CODE: dict[str, Card] = {card: card for card in CARDS}

SKIP, REVERSE, DRAW_TWO = "S", "R", "D"
WILD: Card = "W"
WILD_FOUR: Card = "W4"

_INITIALS = {color[0].upper(): color for color in COLORS}
_ORDER = {card: index for index, card in enumerate(CARDS)}


def color_of(card: Card) -> Color | None:
    """The card's own color. A wild has none."""
    return _INITIALS.get(card[0])


def is_wild(card: Card) -> bool:
    return card[0] == "W"


def face_of(card: Card) -> str:
    """A digit, `SKIP`, `REVERSE` or `DRAW_TWO`. A wild's face is its whole code."""
    return card if is_wild(card) else card[1]


def card_of(color: Color, face: str) -> Card:
    return BY_CODE[color[0].upper() + face]


def points_of(card: Card) -> int:
    if is_wild(card):
        return 50
    return int(card[1]) if card[1].isdigit() else 20


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort by color, then face, with wilds last."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def _copies(card: Card) -> int:
    if is_wild(card):
        return 4
    return 1 if face_of(card) == "0" else 2


DECK: Cards = tuple(card for card in CARDS for _ in range(_copies(card)))


def shuffled(cards: Sequence[Card], seed: str, number: int) -> Cards:
    """The round's shuffle `number`: the card at index `i` sorts by SHA-256 of the text `seed:number:i`.

    Records depend on this order, so it can never change.
    """
    keys = [hashlib.sha256(f"{seed}:{number}:{index}".encode()).digest() for index in range(len(cards))]
    return tuple(card for _, card in sorted(zip(keys, cards, strict=True)))


def seed_hash(seed: str) -> str:
    """What is shown at the deal, to prove afterward that the seed was fixed before play."""
    return hashlib.sha256(seed.encode()).hexdigest()
