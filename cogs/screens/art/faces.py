"""UNO cards and colors as emojis, bold enough to read at the height of a line of text."""

from functools import cache

from cogs.screens.art import shapes
from cogs.screens.art.canvas import Box, Canvas
from cogs.screens.art.numerals import NUMERALS
from cogs.screens.art.palette import INK, WHITE
from cogs.screens.art.shapes import Point, Shape
from game.uno.cards import DRAW_TWO, REVERSE, SKIP, WILD, Card, Color, color_of, face_of

RGB: dict[Color, int] = {"red": 0xE5383F, "yellow": 0xFFC526, "blue": 0x1F6FEB, "green": 0x15994F}

_SHAPES: dict[Color, Shape] = {
    "red": shapes.CIRCLE,
    "yellow": shapes.TRIANGLE,
    "blue": shapes.SQUARE,
    "green": shapes.RHOMBUS,
}
_SIZE = 128
_CARD = Box(0, 0, _SIZE, _SIZE)
_RIM = 6


@cache
def draw_card(card: Card) -> bytes:
    """A square PNG of the card: its face, and its color's shape in the corner."""
    canvas = Canvas(_SIZE, _SIZE)
    color = color_of(card)
    canvas.box(_CARD, WHITE, radius=22)
    canvas.box(_CARD.grown(-_RIM), _paint(color) if color else INK, radius=22 - _RIM)
    if color:
        ink = INK if color == "yellow" else WHITE
        canvas.stamp(_SHAPES[color], (31, 31), 38, ink)
        _draw_face(canvas, face_of(card), ink)
    elif card == WILD:
        _draw_colors(canvas, [(38, 38), (90, 38), (38, 90), (90, 90)], 46)
    else:
        _draw_colors(canvas, [(25, 27), (51, 27), (77, 27), (104, 27)], 24)
        _draw_penalty(canvas, "4", (64, 82), WHITE)
    return canvas.png()


@cache
def draw_color(color: Color) -> bytes:
    """A square PNG of the color's shape, with a rim that sets it off from a button of the same color."""
    canvas = Canvas(_SIZE, _SIZE)
    size = _SIZE - 2 * _RIM - 2
    canvas.stamp(shapes.grown(_SHAPES[color], 2 * _RIM / size), _CARD.at(0.5, 0.5), size, WHITE)
    canvas.stamp(_SHAPES[color], _CARD.at(0.5, 0.5), size, _paint(color))
    return canvas.png()


def _paint(color: Color) -> str:
    return f"#{RGB[color]:06X}"


def _draw_face(canvas: Canvas, face: str, ink: str) -> None:
    if face == SKIP:
        canvas.stamp(shapes.SKIP, (78, 79), 74, ink)
    elif face == REVERSE:
        canvas.stamp(shapes.REVERSE, (77, 77), 74, ink)
    elif face == DRAW_TWO:
        _draw_penalty(canvas, "2", (65, 80), ink)
    else:
        canvas.stamp(NUMERALS[face], (84, 69), 88, ink)


def _draw_penalty(canvas: Canvas, digit: str, center: Point, ink: str) -> None:
    x, y = center
    canvas.stamp(shapes.PLUS, (x - 27, y + 2), 42, ink)
    canvas.stamp(NUMERALS[digit], (x + 24, y - 2), 70, ink)


def _draw_colors(canvas: Canvas, centers: list[Point], size: float) -> None:
    for (color, shape), center in zip(_SHAPES.items(), centers, strict=True):
        canvas.stamp(shape, center, size, _paint(color))
