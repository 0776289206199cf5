"""Play computer levels against each other under the official rules, and report who won."""

import argparse
import json
import math
import random
import sys
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import get_args

from tqdm import tqdm

from game.interface import Level
from game.uno.computers import next_move
from game.uno.house import OFFICIAL
from game.uno.rules import apply, deal
from game.uno.state import MAX_PLAYERS, MIN_PLAYERS

LEVELS: tuple[Level, ...] = get_args(Level)
_Z = NormalDist().inv_cdf(0.975)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "levels", nargs="*", metavar="LEVEL", help=f"{MIN_PLAYERS} to {MAX_PLAYERS} of: {', '.join(LEVELS)}"
    )
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="games to play (default: %(default)s)")
    parser.add_argument(
        "--seed", type=int, default=0, metavar="S", help="the same seed gives the same result (default: %(default)s)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of a table")


def run(args: argparse.Namespace) -> int:
    """Play the games and print the result. Give the exit status."""
    if problem := _problem(args.levels, args.games):
        print(f"arena: {problem}", file=sys.stderr)
        return 2
    wins = count_wins(args.levels, args.seed, tqdm(range(args.games), unit="game", leave=False, file=sys.stderr))
    print((_as_json if args.json else _as_table)(args.levels, wins, args.seed))
    return 0


def count_wins(levels: Sequence[Level], seed: int, games: Iterable[int]) -> list[int]:
    """Play the games with these numbers, and count the wins of each entry. Everyone moves on one seat a game."""
    wins = [0] * len(levels)
    for game in games:
        entries = [(seat - game) % len(levels) for seat in range(len(levels))]
        wins[entries[_winning_seat([levels[entry] for entry in entries], f"arena:{seed}:{game}")]] += 1
    return wins


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a win rate."""
    center = (wins + _Z**2 / 2) / (games + _Z**2)
    radius = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, center - radius), min(1.0, center + radius)


def _winning_seat(levels: Sequence[Level], seed: str) -> int:
    seats, rng = dict(enumerate(levels)), random.Random(seed)
    state = deal(OFFICIAL, len(levels), seed)
    while step := next_move(state, seats, rng):
        state, _ = apply(state, *step)
    assert state.winner is not None
    return state.winner


def _problem(levels: Sequence[str], games: int) -> str | None:
    for level in levels:
        if level not in LEVELS:
            return f"{level!r} is not a level; choose from {', '.join(LEVELS)}"
    if not MIN_PLAYERS <= len(levels) <= MAX_PLAYERS:
        return f"name {MIN_PLAYERS} to {MAX_PLAYERS} levels, not {len(levels)}; for example: arena hard easy"
    if games < 1:
        return f"--games must be at least 1, not {games}"
    return None


def _as_json(levels: Sequence[Level], wins: Sequence[int], seed: int) -> str:
    games = sum(wins)
    return json.dumps(
        {
            "levels": levels,
            "games": games,
            "seed": seed,
            "wins": wins,
            "rates": [round(count / games, 5) for count in wins],
            "intervals": [[round(end, 5) for end in wilson_interval(count, games)] for count in wins],
        }
    )


def _as_table(levels: Sequence[Level], wins: Sequence[int], seed: int) -> str:
    games = sum(wins)
    lines = [f"Games: {games:,}. Seed: {seed}.", f"{'Level':<6} {'Wins':>9} {'Rate':>7}  95% interval"]
    for level, count in zip(levels, wins, strict=True):
        low, high = wilson_interval(count, games)
        lines.append(f"{level:<6} {count:>9,} {count / games:>7.1%}  {low:.1%} to {high:.1%}")
    return "\n".join(lines)
