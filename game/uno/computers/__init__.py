"""Computer players. Each decides from one seat's view alone, and remembers nothing between moves."""

import random
from collections.abc import Callable, Mapping

from game.interface import Level
from game.uno.computers import easy, expert, hard, normal
from game.uno.computers.options import hurts_partner
from game.uno.legality import is_open_to_jump_in
from game.uno.moves import CALL, CATCH, UnoMove
from game.uno.state import Round
from game.uno.view import RoundView, view_of

__all__ = ["choose", "next_move"]

_TURNS: dict[Level, Callable[[RoundView, random.Random], UnoMove]] = {
    "easy": easy.take_turn,
    "normal": normal.take_turn,
    "hard": hard.take_turn,
    "expert": expert.take_turn,
}


def choose(level: Level, view: RoundView, rng: random.Random) -> UnoMove | None:
    """What the seat wants to do now, on or off turn. It is always legal, and never None on turn."""
    if "call" in view.allowed and view.exposed == view.seat:
        return CALL
    if "catch" in view.allowed:
        return CATCH
    if not view.on_turn:
        return _jump_in(level, view, rng)
    move = _TURNS[level](view, rng)
    # `easy` calls late, which gives people their chance to catch it.
    if level != "easy" and len(move.cards) == 1 and len(view.hand) == 2 and "call" in view.allowed:
        return CALL
    return move


def next_move(state: Round, levels: Mapping[int, Level], rng: random.Random) -> tuple[int, UnoMove] | None:
    """The next move among the seats in `levels`: an exposed seat's call, a catch, a jump-in, or else the turn."""
    if state.turn is None:
        return None
    if state.exposed is not None:
        if state.exposed in levels:
            return state.exposed, CALL
        if catchers := [seat for seat in state.players if seat in levels and state.are_rivals(seat, state.exposed)]:
            return rng.choice(catchers), CATCH
    seats = [state.turn] if state.turn in levels else []
    if is_open_to_jump_in(state):
        seats[:0] = (seat for seat in sorted(levels) if seat != state.turn and _holds_top(state, seat))
    for seat in seats:
        if move := choose(levels[seat], view_of(state, seat), rng):
            return seat, move
    return None


def _holds_top(state: Round, seat: int) -> bool:
    return state.is_playing(seat) and state.top in state.held(seat)


def _jump_in(level: Level, view: RoundView, rng: random.Random) -> UnoMove | None:
    if not view.playable or hurts_partner(view, view.top):
        return None
    if level == "easy":
        return rng.choice(view.plays_of(view.top))
    move = normal.best_play_of(view, view.top)
    return None if normal.swap_gain(view, move) < 0 else move
