"""A tournament's bracket. The picture has no words but players' names, so it serves every language."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cogs.screens.art import shapes
from cogs.screens.art.canvas import Box, Canvas
from cogs.screens.art.palette import BACKDROP, GOLD, INK, MUTED, PANEL, RULE, WHITE
from cogs.screens.art.shapes import Point, Stroke
from game.competition.tournament import Bracket, Heat, Slot

_PLAYING = "#7DB2FF"
_MARGIN, _ROW, _SPACING, _CROWN = 28, 54, 20, 76
_LETTERS = 27
_LONGEST_NAME = 14

_NARROWEST = 880  # A narrower picture would be blown up to the width of the message.
_MOST_ROWS = 16  # On one side.
_PHONE_COLUMNS, _MOST_COLUMNS = 3, 5  # Of names: as many as a phone shows legibly, and as many as it does when zoomed.


class _Style(NamedTuple):
    names: bool  # A box lists its heat's players, or else has just the heat's number.
    width: int
    gutter: int


_NAMES, _NUMBERS = _Style(True, 380, 64), _Style(False, 124, 44)


def draw_bracket(bracket: Bracket) -> bytes:
    """A PNG of the latest stages with their players, or while there are too many for that, of every heat's state."""
    stages, style = _choose_stages(bracket)
    boxes = _arrange(_columns(stages, two_sided=_rows(stages[0], style) > _MOST_ROWS), style)
    right, bottom = max(box.right for box in boxes.values()), max(box.bottom for box in boxes.values())
    canvas = Canvas(round(right + min(box.left for box in boxes.values())), round(bottom + _MARGIN), BACKDROP)
    slots = [slot for stage in stages for slot in stage]
    canvas.trace(tuple(link for slot in slots for link in _links(slot, boxes, style)), RULE)
    for slot in slots:
        if style.names:
            _draw_players(canvas, boxes[slot.number], slot, bracket)
        else:
            _draw_number(canvas, boxes[slot.number], slot)
    if len(stages[-1]) == 1:
        x, y = boxes[slots[-1].number].at(0.5, 0)
        canvas.stamp(shapes.CROWN, (x, y - _CROWN / 2), _CROWN, GOLD if bracket.champion else RULE)
    return canvas.png()


# Layout


def _rows(slots: Sequence[Slot], style: _Style) -> int:
    return sum(slot.size if style.names else 1 for slot in slots)


def _choose_stages(bracket: Bracket) -> tuple[list[list[Slot]], _Style]:
    """Leave out finished stages until names are legible. The stage in play is always shown."""
    outline, current = bracket.outline(), len(bracket.stages) - 1
    for first in range(current + 1):
        stages = outline[first:]
        rows = _rows(stages[0], _NAMES)
        columns = len(stages) if rows <= _MOST_ROWS else 2 * len(stages) - 1
        if rows <= 2 * _MOST_ROWS and columns <= (_MOST_COLUMNS if first == current else _PHONE_COLUMNS):
            return stages, _NAMES
    return outline[current:], _NUMBERS


def _columns(stages: Sequence[Sequence[Slot]], *, two_sided: bool) -> list[list[Slot]]:
    """The slots from left to right and top to bottom, so that no lines cross. Two sides meet at the final."""
    left, right = [list(stages[-1])], [list[Slot]()]
    for stage in reversed(stages[:-1]):
        by_number = {slot.number: slot for slot in stage}
        near, far = ([by_number.pop(n) for slot in side[0] for n in slot.sources] for side in (left, right))
        if two_sided and len(left) == 1:
            half = (len(near) + 1) // 2
            near, far = near[:half], near[half:]
        for dead_end in by_number.values():
            (far if two_sided and len(far) < len(near) else near).append(dead_end)
        left.insert(0, near)
        right.insert(0, far)
    return [column for column in (*left, *reversed(right)) if column]


def _arrange(columns: Sequence[Sequence[Slot]], style: _Style) -> dict[int, Box]:
    """Each slot's box, by its number. A column's boxes are spread evenly over the height of the tallest column."""
    spacing = _SPACING if style.names else _SPACING / 2
    needed = [_rows(column, style) * _ROW + len(column) * spacing for column in columns]
    room_for_crown = min(needed) + 2 * _CROWN
    height = max(*needed, room_for_crown)
    margin = max(_MARGIN, (_NARROWEST + style.gutter - len(columns) * (style.width + style.gutter)) // 2)
    boxes = {}
    for index, column in enumerate(columns):
        gap = (height - _rows(column, style) * _ROW) / len(column)
        left, top = margin + index * (style.width + style.gutter), _MARGIN - spacing / 2 + gap / 2
        for slot in column:
            box = boxes[slot.number] = Box(left, round(top), style.width, _rows([slot], style) * _ROW)
            top += box.height + gap
    return boxes


def _links(slot: Slot, boxes: dict[int, Box], style: _Style) -> list[Stroke]:
    """A line from each heat whose winner comes here."""
    box, links = boxes[slot.number], []
    for row, source in enumerate(slot.sources):
        if start := boxes.get(source):
            side = 0 if start.left < box.left else 1
            down = (row + 0.5) / slot.size if style.names else 0.5
            links.append(_bend(start.at(1 - side, 0.5), box.at(side, down)))
    return links


def _bend(start: Point, end: Point) -> Stroke:
    """A line that leaves and arrives level."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    steps = (step / 16 for step in range(17))
    return shapes.line(*((x + across * t, y + down * t * t * (3 - 2 * t)) for t in steps), width=5)


# Boxes


def _draw_number(canvas: Canvas, box: Box, slot: Slot) -> None:
    """A heat's number, with a sign of its state."""
    heat = slot.heat
    canvas.box(box, PANEL, radius=12)
    canvas.text(str(slot.number), box.at(0.36 if heat else 0.5, 0.5), _LETTERS, WHITE if heat else MUTED, fit=64)
    if heat:
        sign, color = (shapes.CHECK, GOLD) if heat.winner else (shapes.SKIP, MUTED)
        canvas.stamp(sign if heat.decided else shapes.CIRCLE, box.at(0.8, 0.5), 26, color if heat.decided else _PLAYING)


def _draw_players(canvas: Canvas, box: Box, slot: Slot, bracket: Bracket) -> None:
    """A heat's number on a tab, and its players. Until it is drawn, it has those who have won their way there."""
    heat = slot.heat
    playing = heat is not None and not heat.decided
    canvas.box(box, _PLAYING if playing else RULE, radius=14)
    canvas.text(str(slot.number), (box.left + 30, box.at(0, 0.5)[1]), 24, INK if playing else WHITE, fit=46)
    sheet = Box(box.left + 60, box.top + 3, box.width - 63, box.height - 6)
    canvas.box(sheet, PANEL, radius=11)
    winners = {each.number: each.winner for each in bracket.heats}
    for row, seed in enumerate(heat.seeds if heat else map(winners.get, slot.sources)):
        line = Box(sheet.left, box.top + row * _ROW, sheet.width, _ROW).grown(-7)
        if seed:
            _draw_player(canvas, line, _label(bracket, seed), _fate(heat, seed))
        else:
            canvas.box(Box(line.left + 10, line.at(0, 0.5)[1] - 2, 60, 4), RULE)


def _fate(heat: Heat | None, seed: int) -> bool | None:
    """Whether the player won, or None while that is open."""
    return heat.winner == seed if heat and heat.decided else None


def _draw_player(canvas: Canvas, line: Box, label: str, won: bool | None) -> None:
    if won:
        canvas.box(line.grown(2), GOLD, radius=9)
        canvas.stamp(shapes.CHECK, (line.right - 20, line.at(0, 0.5)[1]), 26, INK)
    color = {True: INK, False: MUTED, None: WHITE}[won]
    start = line.left + 10, line.at(0, 0.5)[1]
    canvas.text(label, start, _LETTERS, color, align="left", fit=line.width - (52 if won else 18))


def _label(bracket: Bracket, seed: int) -> str:
    """The player's name without accents and symbols, since the font has only ASCII.

    A name in another script gives way to the player's seed, which the bracket in words shows beside each name.
    """
    name = unicodedata.normalize("NFKD", bracket.entrant(seed).name)
    if any(letter.isalpha() and not letter.isascii() for letter in name):
        return f"#{seed}"
    name = " ".join("".join(sign for sign in name if sign.isascii() and sign.isprintable()).split())
    return (name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…") or f"#{seed}"
