"""Tune the hard level's weights by play, and write them to `game/uno/computers/weights.py`.

The method is natural policy gradient. A learner picks among the hard level's candidate moves at random, favoring
higher scores. After each batch of games, a least-squares fit says how much each feature of the moves picked added to
the chance of winning, and the weights take a step that way. They start from zero, and all games are seeded.
"""

import argparse
import math
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from game.interface import Level
from game.uno.cards import is_wild
from game.uno.computers import hard, next_move, weights
from game.uno.computers.features import Outlook
from game.uno.house import OFFICIAL, Rules
from game.uno.moves import UnoMove
from game.uno.rules import apply, deal
from game.uno.state import Round
from game.uno.view import view_of

PLAYERS = {"DUEL": (2,), "CROWD": (3, 4, 4, 4, 5)}
RIVALS: tuple[Level, ...] = ("easy", "easy", "normal")  # `normal` stands in for people: it plans and challenges.
RULES = (*[OFFICIAL] * 15, Rules(seven_zero=True, stacking="rising"))
LEARNER = 0
PHASES = 3
STEP = 12.0
RIDGE = 0.001  # Holds back features that seldom matter, whose fit is mostly noise.
TRACE = 0.8  # How much of the credit for a change in fortune passes back to the decision before.

Weights = defaultdict[str, list[float]]
Term = tuple[str, int]  # A feature and a phase.
Standing = tuple[int, ...]


class Decision(NamedTuple):
    standing: Standing
    surprise: dict[Term, float]  # The terms of the move picked, less their average over the moves on offer.


@dataclass
class Odds:
    """A running estimate of the chance to win from a standing. Judging moves against it removes much of the luck."""

    chance: float
    seen: int = 2

    def update(self, outcome: float) -> None:
        self.seen = min(self.seen + 1, 1000)
        self.chance += (outcome - self.chance) / self.seen


class Fit:
    """Ridge regression, gathered one sparse row at a time."""

    def __init__(self) -> None:
        self.rows = 0
        self.columns: dict[Term, int] = {}
        self.products: list[list[float]] = []  # The lower triangle.
        self.targets: list[float] = []

    def add(self, row: dict[Term, float], target: float) -> None:
        for term in row:
            if term not in self.columns:
                self.columns[term] = len(self.columns)
                self.products.append([0.0] * len(self.columns))
                self.targets.append(0.0)
        self.rows += 1
        cells = sorted((self.columns[term], value) for term, value in row.items())
        for count, (i, value) in enumerate(cells, 1):
            self.targets[i] += value * target
            products = self.products[i]
            for j, other in cells[:count]:
                products[j] += value * other

    def solve(self) -> dict[Term, float]:
        """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
        size = range(len(self.columns))
        matrix = [[*(self.products[max(i, j)][min(i, j)] for j in size), self.targets[i]] for i in size]
        for i in size:
            matrix[i][i] += RIDGE * self.rows
        for i in size:
            pivot = matrix[i] = [cell / matrix[i][i] for cell in matrix[i]]
            for j in size:
                if j != i and (factor := matrix[j][i]):
                    matrix[j] = [cell - factor * above for cell, above in zip(matrix[j], pivot, strict=True)]
        return {term: matrix[i][-1] for term, i in self.columns.items()}


def standing_of(state: Round) -> Standing:
    """A summary of who is ahead. It looks at hidden cards, but only grades moves and never picks one."""
    own = state.hands[LEARNER]
    best = min((hand for seat, hand in enumerate(state.hands) if seat != LEARNER), key=len)
    wilds = [min(sum(map(is_wild, hand)), 2) for hand in (own, best)]
    return (len(state.hands), min(len(own), 10), min(len(best), 8), *wilds)


def explore(state: Round, table: Weights, rng: random.Random, decisions: list[Decision]) -> UnoMove:
    """Pick the learner's move by a softmax of the scores, and note the decision if there was one."""
    view = view_of(state, LEARNER)
    moves = hard.candidates(view, rng)
    if len(moves) == 1:
        return moves[0]
    outlook = Outlook(view)
    options = [outlook.features(move) for move in moves]
    scores = [hard.score(features, outlook.phases, table) for features in options]
    shares = [math.exp(score - max(scores)) for score in scores]
    (picked,) = rng.choices(range(len(moves)), shares)
    surprise: defaultdict[str, float] = defaultdict(float)
    for index, features in enumerate(options):
        factor = (index == picked) - shares[index] / sum(shares)
        for name, value in features.items():
            surprise[name] += factor * value
    terms = {
        (name, index): value * phase
        for name, value in surprise.items()
        if abs(value) > 0.003
        for index, phase in enumerate(outlook.phases)
    }
    decisions.append(Decision(standing_of(state), terms))
    return moves[picked]


def play(players: int, table: Weights, seed: str) -> tuple[list[Decision], bool]:
    """Play one game. Give the learner's decisions, and whether it won."""
    rng = random.Random(seed)
    rivals = dict.fromkeys(range(1, players), rng.choice(RIVALS))
    state = deal(rng.choice(RULES), players, seed, dealer=rng.randrange(players))
    decisions: list[Decision] = []
    while state.turn is not None:
        if state.exposed == LEARNER:
            step = LEARNER, UnoMove("call")
        else:
            step = next_move(state, rivals, rng) or (LEARNER, explore(state, table, rng, decisions))
        state, _ = apply(state, *step)
    return decisions, state.winner == LEARNER


def grade(decisions: list[Decision], won: bool, odds: dict[Standing, Odds]) -> Iterator[tuple[Decision, float]]:
    """Give each decision its advantage: how much better things went than its standing promised."""
    outcome = float(won)
    for decision in reversed(decisions):
        before = odds.setdefault(decision.standing, Odds(1 / decision.standing[0]))
        promised = before.chance
        yield decision, outcome - promised
        before.update(outcome)
        outcome = TRACE * outcome + (1 - TRACE) * promised


def tune(name: str, batches: int, games: int, seed: int) -> Weights:
    table: Weights = defaultdict(lambda: [0.0] * PHASES)
    odds: dict[Standing, Odds] = {}
    progress = tqdm(range(batches), desc=name, unit="batch", file=sys.stderr)
    for batch in progress:
        fit, wins = Fit(), 0
        for game in range(games):
            players = PLAYERS[name][game % len(PLAYERS[name])]
            # The arena's seeds begin with another word, so it never plays a game that was tuned on.
            decisions, won = play(players, table, f"tune:{seed}:{name}:{batch}:{game}")
            wins += won
            for decision, advantage in grade(decisions, won, odds):
                fit.add(decision.surprise, advantage)
        for (feature, phase), slope in fit.solve().items():
            table[feature][phase] += STEP * slope
        progress.set_postfix(won=f"{wins / games:.1%}")
    return table


def as_source(tables: dict[str, Weights], command: str) -> str:
    lines = [
        f'"""The hard level\'s weights, as written by `{command}`.',
        "",
        "Each feature has three: one that always counts, one that grows as the own hand runs out, and one that grows",
        "as a rival's does. `DUEL` is for two players and `CROWD` for more.",
        '"""',
    ]
    for name, table in tables.items():
        lines += ["", f"{name}: dict[str, tuple[float, float, float]] = {{"]
        for feature, row in sorted(table.items()):
            lines.append(f'    "{feature}": ({", ".join(f"{weight:.2f}" for weight in row)}),')
        lines.append("}")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune the weights of the hard computer player.")
    parser.add_argument("--batches", type=int, default=60, help="steps for each table (default: %(default)s)")
    parser.add_argument("--games", type=int, default=2500, help="games in a batch (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="(default: %(default)s)")
    parser.add_argument("--output", type=Path, default=Path(weights.__file__), help="(default: the weights in use)")
    args = parser.parse_args()
    if min(args.batches, args.games) < 1:
        parser.error("--batches and --games must be at least 1")
    tables = {name: tune(name, args.batches, args.games, args.seed) for name in PLAYERS}
    command = f"python -m benchmarks.tune --batches {args.batches} --games {args.games} --seed {args.seed}"
    args.output.write_text(as_source(tables, command), encoding="utf-8")


if __name__ == "__main__":
    main()
