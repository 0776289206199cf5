"""The editions of UNO, one module each. A new one is listed here."""

from typing import Literal

from game.uno.cards import Cards
from game.uno.editions.classic import CLASSIC
from game.uno.editions.edition import Edition, Face
from game.uno.editions.flip import FLIP
from game.uno.editions.no_mercy import NO_MERCY

__all__ = ["CARDS", "CLASSIC", "EDITIONS", "FACE_NAMES", "Edition", "EditionName", "Face"]

EditionName = Literal["classic", "flip", "no_mercy"]
EDITIONS: dict[EditionName, Edition] = {"classic": CLASSIC, "flip": FLIP, "no_mercy": NO_MERCY}

# The cards of all editions, classic's first, and the English name of each face that is not a number.
CARDS: Cards = tuple(dict.fromkeys(card for edition in EDITIONS.values() for card in edition.cards))
FACE_NAMES = {
    code: face.name for edition in EDITIONS.values() for code, face in edition.faces.items() if not code.isdigit()
}
