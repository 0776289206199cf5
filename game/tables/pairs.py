"""Seating partners opposite each other."""

import random
from collections.abc import Sequence

from msgspec.structs import replace

from game.tables.seat import Seat


def paired(seats: Sequence[Seat], rng: random.Random) -> tuple[Seat, ...]:
    """An even number of seats in their order of play. Chosen pairs stand, and every other partner is drawn."""
    numbers = sorted({seat.pair for seat in seats} - {0})
    chosen = [[seat for seat in seats if seat.pair == number] for number in numbers]
    unpaired = [seat for seat in seats if not seat.pair]
    rng.shuffle(unpaired)
    for pair in chosen:
        if len(pair) == 1 and unpaired:
            pair.append(unpaired.pop())
    whole = [seat for pair in chosen if len(pair) == 2 for seat in pair]
    rest = [pair[0] for pair in chosen if len(pair) == 1] + unpaired
    in_twos = [replace(seat, pair=index // 2 + 1) for index, seat in enumerate(whole + rest)]
    return (*in_twos[::2], *in_twos[1::2])
