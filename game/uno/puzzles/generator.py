"""Finding each day's puzzle. It follows from the date alone, so any change here changes every day's puzzle."""

import itertools
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from game.uno.cards import color_of, is_number, is_wild, shuffled
from game.uno.editions import CLASSIC
from game.uno.house import Rules
from game.uno.legality import legal_moves
from game.uno.moves import UnoMove
from game.uno.puzzles.solver import SOLVER, Solver, after
from game.uno.state import Round

RULES = Rules(challenge=False, uno_calls=False)


class Difficulty(NamedTuple):
    within: int
    traps: int  # At least this many of the solver's moves offer a choice that loses.


# From Monday to Sunday.
WEEK = tuple(itertools.starmap(Difficulty, ((3, 1), (4, 1), (4, 2), (5, 2), (5, 3), (6, 3), (7, 3))))
_FEWEST_FIRST_MOVES = 3


class Puzzle(NamedTuple):
    start: Round
    within: int
    solution: tuple[tuple[int, UnoMove], ...]  # Each move with its seat, against the longest defense.


@lru_cache(maxsize=64)
def puzzle_of(date: str, weekday: int) -> Puzzle:
    """The puzzle of a date such as `2027-01-05`. Monday's `weekday` is 0."""
    difficulty = WEEK[weekday]
    positions = (_position(f"puzzle:{date}", number, difficulty.within) for number in itertools.count())
    return next(filter(None, (_as_puzzle(start, difficulty) for start in positions if start)))


def _position(seed: str, number: int, within: int) -> Round | None:
    """A deal from a whole deck, whose pile is too deep for any line of seven moves to reach a reshuffle."""
    deck = shuffled(CLASSIC.deck(seed), seed, number)
    own = within if number % 7 or within < 4 else within - 2  # With two moves to spare, the idea may be to draw.
    other = 3 + number % 4
    top, hands, pile = deck[0], (deck[1 : 1 + own], deck[1 + own : 1 + own + other]), deck[1 + own + other :]
    return Round(RULES, "", hands, pile, (top,), color_of(top), SOLVER) if is_number(top) else None


def _as_puzzle(start: Round, difficulty: Difficulty) -> Puzzle | None:
    solver, within = Solver(), difficulty.within
    if len(legal_moves(start, SOLVER)) < _FEWEST_FIRST_MOVES or not solver.wins(start, within):
        return None
    winning = solver.winning_moves(start, within)
    if len(winning) > 1 or winning[0] == _obvious_move(start) or solver.wins(start, within - 1):
        return None
    solution, traps, state, left = [], 0, start, within
    while state.turn is not None:
        if state.turn == SOLVER:
            plays = [move for move in legal_moves(state, SOLVER) if move.card]
            traps += state is start or not set(plays) <= set(solver.winning_moves(state, left))
        solution.append((state.turn, move := solver.best_move(state, left)))
        state, left = after(state, move, left)
    return Puzzle(start, within, tuple(solution)) if traps >= difficulty.traps else None


def _obvious_move(state: Round) -> UnoMove:
    """What most people play: keep the wilds, stay in the longest color, and shed the card worth most."""
    held = Counter(map(color_of, state.hands[SOLVER]))

    def appeal(move: UnoMove) -> tuple[int, ...]:
        card = move.card
        return (not is_wild(card), held[move.color or color_of(card)], CLASSIC.face(card).points) if card else ()

    return max(legal_moves(state, SOLVER), key=appeal)
