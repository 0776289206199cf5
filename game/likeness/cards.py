"""Playing cards, and reading them as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from game.i18n import N_
from game.refusal import Reason, Refusal

SUITS = "SHDC"
RANKS = "A23456789TJQK"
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


class SequenceReason(Reason):
    EMPTY = N_("There are no cards here. Type them like `DA H5 S10` or `A♦ 5♥ 10♠`.")
    NOT_A_CARD = N_(
        "Card {position}, {text}, is not a card. A card is a suit (S, H, D, C) and a rank "
        "(A, 2 to 10, J, Q, K), like `DA H5 S10`."
    )
    TOO_MANY = N_("That is {count} cards, and the limit is {limit}.")


_SUIT_OF = {mark: suit for suit, marks in zip(SUITS, ("S♠♤", "H♥♡❤", "D♦♢", "C♣♧"), strict=True) for mark in marks}
_SUIT = f"[{''.join(_SUIT_OF)}]"
_RANK = f"(?:10|[{RANKS}])"
_GAP = r"""[\s,;.:|/+&_*~`'"‘’‚“”„«»()\[\]{}·•、–—-]"""
_ALONE = rf"(?:^|(?<={_GAP}))(?:{_SUIT}{_GAP}+{_RANK}|{_RANK}{_GAP}+{_SUIT})(?=$|{_GAP})"
_CARD = re.compile(f"{_SUIT}{_RANK}|{_RANK}{_SUIT}|{_ALONE}", re.IGNORECASE)
_GAPS = re.compile(f"{_GAP}*")
_BAD_CARD = re.compile(rf".(?:\d{{1,4}}|(?!{_GAP}).)?")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u2060\ufeff]")


def parse_cards(text: str, limit: int | None = None) -> Cards:
    """Read a sequence such as `DAH5ST`, `da, h5, s10` or `A♦ 5♥ 10♠`, or raise `Refusal`."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    cards: list[Card] = []
    at = _after_gaps(text, 0)
    while at < len(text):
        found = _CARD.match(text, at)
        if not found:
            bad = _BAD_CARD.match(text, at)
            raise Refusal(SequenceReason.NOT_A_CARD, position=len(cards) + 1, text=bad[0] if bad else "")
        marks = _GAPS.sub("", found[0]).upper().replace("10", "T")
        code = marks if marks[0] in _SUIT_OF else marks[::-1]
        cards.append(Card(_SUIT_OF[code[0]], code[1]))
        at = _after_gaps(text, found.end())
    if not cards:
        raise Refusal(SequenceReason.EMPTY)
    if limit is not None and len(cards) > limit:
        raise Refusal(SequenceReason.TOO_MANY, count=len(cards), limit=limit)
    return tuple(cards)


def _after_gaps(text: str, at: int) -> int:
    gaps = _GAPS.match(text, at)
    return gaps.end() if gaps else at


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
