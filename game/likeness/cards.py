"""Playing cards."""

from collections.abc import Iterable
from typing import NamedTuple

from game.likeness.notation import SequenceReason, read_codes
from game.likeness.words import RANKS, SUITS
from game.refusal import Refusal

SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))


class Card(NamedTuple):
    suit: str
    rank: str

    @property
    def code(self) -> str:
        return self.suit + self.rank

    @property
    def pip(self) -> str:
        """The rank as it is printed in a card's corner."""
        return "10" if self.rank == "T" else self.rank

    def __str__(self) -> str:
        return self.pip + SYMBOLS[self.suit]


Cards = tuple[Card, ...]
DECK: Cards = tuple(Card(suit, rank) for suit in SUITS for rank in RANKS)


def parse_cards(text: str, limit: int | None = None) -> Cards:
    """Read a sequence such as `DAH5ST`, `A♦ 5♥ 10♠` or `ace of diamonds, 5 hearts`, or raise `Refusal`."""
    cards = tuple(Card(*code) for code in read_codes(text))
    if limit is not None and len(cards) > limit:
        raise Refusal(SequenceReason.TOO_MANY, count=len(cards), limit=limit)
    return cards


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
