"""Reading UNO cards as people type them, in any of the bot's languages."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from game.i18n import N_, in_every_language
from game.refusal import Reason, Refusal
from game.uno.cards import COLORS, DRAW_TWO, REVERSE, SKIP, WILD, WILD_FOUR, Card, Color, card_of
from game.uno.editions import FACE_NAMES
from game.uno.narration import COLOR_NAMES

# Translators: other words that players type for this card or color, separated by commas. Any number will do.
_SYNONYMS = {
    "red": N_("red"),
    "yellow": N_("yellow"),
    "blue": N_("blue"),
    "green": N_("green"),
    SKIP: N_("skip, block"),
    REVERSE: N_("reverse, rev"),
    DRAW_TWO: N_("draw 2, plus 2, plus two"),
    WILD: N_("wild card, joker"),
    WILD_FOUR: N_("draw 4, draw four, plus 4, plus four, wild 4, wild four, wild +4, wild draw 4"),
}
# Translators: exactly these ten numbers, in order.
_NUMBERS = N_("zero, one, two, three, four, five, six, seven, eight, nine")
_SIGNS = {
    "+2": DRAW_TWO,
    "2+": DRAW_TWO,
    "d2": DRAW_TWO,
    "+4": WILD_FOUR,
    "4+": WILD_FOUR,
    "w+4": WILD_FOUR,
    "wd4": WILD_FOUR,
}


class CardTextReason(Reason):
    NOT_A_CARD = N_("{text} is not a card. Try `red 5`, `blue skip`, `green +2`, `wild blue` or `+4 red`.")


def squeeze(text: str) -> str:
    """Drop case, accents, spaces and punctuation, none of which tells cards apart."""
    return re.sub(r"[^\w+]|_", "", unicodedata.normalize("NFKD", text).casefold())


def _spellings(*messages: str) -> Iterator[str]:
    for message in messages:
        for translation in in_every_language(message):
            yield from map(squeeze, translation.split(","))


@cache
def _colors() -> dict[str, Color]:
    return {word: color for color in COLORS for word in (color[0], *_spellings(COLOR_NAMES[color], _SYNONYMS[color]))}


@cache
def _faces() -> dict[str, str]:
    faces = {str(number): str(number) for number in range(10)} | _SIGNS
    for numbers in in_every_language(_NUMBERS):
        faces |= {squeeze(word): str(number) for number, word in enumerate(numbers.split(","))}
    for face in (SKIP, REVERSE, DRAW_TWO, WILD, WILD_FOUR):
        faces |= dict.fromkeys((face.lower(), *_spellings(FACE_NAMES[face], _SYNONYMS[face])), face)
    return faces


def read_card(text: str) -> tuple[Card, Color | None]:
    """Read `red 5`, `r5`, `5 red`, `green +2` or `wild blue`. The color is given back for a wild alone."""
    word = squeeze(text)
    colors, faces = _colors(), _faces()
    if faces.get(word) in (WILD, WILD_FOUR):
        return faces[word], None
    if len(text.split()) == 1 and (word in faces or word in colors):
        # Half a card. Portuguese `pular` is a skip of no color, and not `pula` with `r` for red.
        raise Refusal(CardTextReason.NOT_A_CARD, text=text)
    for spelling, color in colors.items():
        face = faces.get(word.removeprefix(spelling)) if word.startswith(spelling) else None
        if not face and word.endswith(spelling):
            face = faces.get(word.removesuffix(spelling))
        if face in (WILD, WILD_FOUR):
            return face, color
        if face:
            return card_of(color, face), None
    raise Refusal(CardTextReason.NOT_A_CARD, text=text)
