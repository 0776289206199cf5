"""Sequences of playing cards, one above another, to show how alike they are."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from cogs.screens.art.canvas import Box, Canvas
from cogs.screens.art.palette import BACKDROP, WHITE
from cogs.screens.art.playing_cards import GOLDEN, PLAIN, draw_mark, draw_playing_card
from game.likeness.cards import Cards
from game.likeness.scoring import Run, format_score

_MAX_COLUMNS = 13
_PITCH = 80
_MARGIN = 16
_ROW = 128
_GAP = 8
_BAND_GAP = 24


@dataclass(frozen=True)
class _Row:
    cards: Cards
    indent: int = 0
    golden: bool = False
    run: Run | None = None
    number: int | None = None
    winner: bool = False


def draw_comparison(
    golden: Cards, runs: Mapping[int, Run], *, winners: Collection[int] = (), numbered: bool = False
) -> bytes:
    """A PNG of the golden sequence above each player's cards, with their best run framed, marked and scored."""
    lead = max(run.start for run in runs.values())
    rows = [_Row(golden, lead, golden=True)]
    rows += [
        _Row(r.cards, lead - r.start, run=r, number=n if numbered else None, winner=n in winners)
        for n, r in runs.items()
    ]
    return _draw(rows)


def draw_unequal(first: Cards, second: Cards) -> bytes:
    """A PNG of two sequences, with outlines where the shorter one runs out."""
    return _draw([_Row(first), _Row(second)])


def _draw(rows: Sequence[_Row]) -> bytes:
    length = max(row.indent + len(row.cards) for row in rows)
    bands = math.ceil(length / _MAX_COLUMNS)
    columns = math.ceil(length / bands)
    canvas = Canvas(columns * _PITCH + 260, bands * len(rows) * 136 + 16, BACKDROP)
    for y, row in enumerate(rows):
        for i, card in enumerate(row.cards):
            band, x = divmod(row.indent + i, columns)
            place = Box(90 + x * _PITCH, 12 + (band * len(rows) + y) * 136, 72, 96)
            draw_playing_card(canvas, place, card, GOLDEN if row.golden else PLAIN)
            if row.run and row.run.start <= i < row.run.end:
                draw_mark(canvas, place, row.run.matches[i - row.run.start])
        if row.run:
            canvas.text(format_score(row.run.score), (columns * _PITCH + 170, 60 + y * 136), 36, WHITE)
    return canvas.png()
