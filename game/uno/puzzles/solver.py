"""An exact search of two-player positions in which every card is open."""

from collections.abc import Hashable

from game.uno.legality import legal_moves
from game.uno.moves import UnoMove
from game.uno.rules import apply
from game.uno.state import Round

SOLVER, DEFENDER = 0, 1


class Solver:
    """Searches the positions that follow from one deal. It remembers them, so one solver serves one puzzle."""

    def __init__(self) -> None:
        self._known: dict[Hashable, bool] = {}

    def wins(self, state: Round, within: int) -> bool:
        """Whether the solver can go out in at most `within` moves of its own, whatever the defender does."""
        if state.turn is None:
            return state.winner == SOLVER
        if len(state.hands[SOLVER]) > within:
            return False
        hands = tuple(tuple(sorted(hand)) for hand in state.hands)
        key = hands, state.top, state.color, state.turn, state.drawn, len(state.draw), within
        if key not in self._known:
            outcomes = (self.wins(*after(state, move, within)) for move in legal_moves(state, state.turn))
            self._known[key] = any(outcomes) if state.turn == SOLVER else all(outcomes)
        return self._known[key]

    def winning_moves(self, state: Round, within: int) -> list[UnoMove]:
        return [move for move in legal_moves(state, SOLVER) if self.wins(*after(state, move, within))]

    def best_move(self, state: Round, within: int) -> UnoMove:
        """For the solver the quickest win. For the defender a move that refutes, or else the longest defense."""
        assert state.turn is not None
        choose = min if state.turn == SOLVER else max
        return choose(legal_moves(state, state.turn), key=lambda move: self._distance(*after(state, move, within)))

    def _distance(self, state: Round, within: int) -> int:
        """The fewest moves in which the solver wins, or one more than `within` if that is not enough."""
        return next((moves for moves in range(within + 1) if self.wins(state, moves)), within + 1)


def after(state: Round, move: UnoMove, within: int) -> tuple[Round, int]:
    """The position after the move of the seat on turn, and how many moves the solver then has left."""
    assert state.turn is not None
    return apply(state, state.turn, move)[0], within - (state.turn == SOLVER)
