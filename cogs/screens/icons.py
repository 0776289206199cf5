"""The small pictures beside cards and colors: the bot's own emojis, or colored squares until it has them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from cogs.screens.art.faces import RGB, draw_card, draw_color
from cogs.screens.parts import NEUTRAL, Part
from game.uno.cards import COLORS, WILD, Card, Color, color_of
from game.uno.editions import CLASSIC

_SQUARES = {"red": "🟥", "yellow": "🟨", "blue": "🟦", "green": "🟩", None: "⬛"}


def _name_of(card: Card) -> str:
    return "wild" if card == WILD else card  # An emoji's name has at least two characters.


# Every emoji that the bot needs, by name. An uploaded image cannot be replaced, so new art takes new names.
ART: dict[str, Callable[[], bytes]] = {
    **{color: partial(draw_color, color) for color in COLORS},
    **{_name_of(card): partial(draw_card, card) for card in CLASSIC.cards},
}


class Icon(NamedTuple):
    name: str
    id: int | None = None
    url: str | None = None

    def __str__(self) -> str:
        return f"<:{self.name}:{self.id}>" if self.id else self.name

    @property
    def emoji(self) -> Part:
        return {"name": self.name, "id": str(self.id)} if self.id else {"name": self.name}


class Icons:
    def __init__(self) -> None:
        self.uploaded: Mapping[str, Icon] = {}  # All of `ART` or none, so that no hand is half drawn.

    def card(self, card: Card) -> Icon:
        return self.uploaded.get(_name_of(card)) or Icon(_SQUARES[color_of(card)])

    def color(self, color: Color | None) -> Icon:
        """With None, the icon of the wilds."""
        return self.card(WILD) if color is None else self.uploaded.get(color) or Icon(_SQUARES[color])


def accent_of(color: Color | None) -> int:
    return RGB[color] if color else NEUTRAL
