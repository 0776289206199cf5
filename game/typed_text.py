"""Typed and pasted text, made plain enough for a parser to read."""

import re
import unicodedata
from typing import NamedTuple

_CUSTOM_EMOJI = re.compile(r"<a?:(\w+):\d+>")
_SIGNS = str.maketrans({"➕": "+", "−": "-", "🔟": " 10 "})
# Format characters, such as a zero-width space, and the marks that make an emoji or a keycap of a plain character.
_INVISIBLE_CATEGORIES = ("Cf", "Me", "Mn")
_TOKEN = re.compile(r"\d+|[^\W\d_]+|\S")


class Token(NamedTuple):
    """A number, a run of letters, or any other single character."""

    word: str  # In lower case, without accents.
    typed: str  # The text between spaces that it is part of, for a refusal to quote.


def plain(text: str) -> str:
    """Write each character in its usual form, and keep case, accents and spaces.

    `:hearts:` becomes `♥`, a server's own emoji becomes its name, keycaps and wide letters become ordinary ones,
    every dash becomes `-`, and invisible characters go.
    """
    import emoji  # Only here, since its tables take 4 MB and games played by buttons never need them.

    text = emoji.emojize(_CUSTOM_EMOJI.sub(r" \1 ", text), language="alias")
    return "".join(map(_plain_character, unicodedata.normalize("NFKC", text).translate(_SIGNS)))


def tokenize(text: str) -> list[Token]:
    """Split `text` into tokens. Everything visible ends up in one, punctuation too."""
    return [Token(word, typed) for typed in plain(text).split() for word in _TOKEN.findall(folded(typed))]


def folded(text: str) -> str:
    """`text` in lower case, without accents."""
    return "".join(part for part in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(part))


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    return "" if category in _INVISIBLE_CATEGORIES else "-" if category == "Pd" else character
