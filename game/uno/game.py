"""Classic UNO as a table's game: one round, or a match of rounds to a target."""

import random
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game import interface
from game.interface import LOBBY_SECONDS, Game, Level, Moment, Move, Plan, Stage
from game.refusal import Refusal
from game.uno import computers
from game.uno.cards import seed_hash
from game.uno.house import OFFICIAL, Rules
from game.uno.moves import MoveReason, UnoMove
from game.uno.record import FORMAT, Record, write_record
from game.uno.rules import apply, deal
from game.uno.state import MAX_PLAYERS, MIN_PLAYERS, Round
from game.uno.view import RoundView, view_of

CATCH_GRACE = 1.0  # So that lag catches nobody.
COMPUTER_PAUSE = 1.0
EXPOSED_PAUSE = 4.0  # So that people get their chance to call or catch.


class UnoView(Struct, frozen=True):
    rules: Rules
    round: RoundView | None = None
    number: int = 0
    scores: tuple[int, ...] = ()
    seed_hash: str = ""
    seed: str | None = None  # Secret until the round is over.


class UnoGame(Game, frozen=True, tag="uno"):
    rules: Rules = OFFICIAL
    round: Round | None = None
    number: int = 0  # Rounds dealt.
    dealer: int = 0
    dealt: int = 0  # Seats at the deal.
    log: str = ""  # The round's moves in record notation, one a line.
    scores: tuple[int, ...] = ()
    gone: tuple[int, ...] = ()
    exposed_at: float = 0.0

    @property
    def stage(self) -> Stage:
        if self.round is None:
            return Stage.LOBBY
        if self.round.turn is not None:
            return Stage.PLAYING
        goes_on = max(self.scores) < self.rules.target and len(self.scores) - len(self.gone) >= MIN_PLAYERS
        return Stage.BREAK if goes_on else Stage.OVER

    @property
    def capacity(self) -> tuple[int, int]:
        return MIN_PLAYERS, MAX_PLAYERS

    @property
    def turn(self) -> int:
        return self.round.turns if self.round else 0

    @property
    def on_turn(self) -> int | None:
        return self.round.turn if self.round else None

    @property
    def begins_unattended(self) -> bool:
        return self.stage is Stage.BREAK

    @property
    def seats_computers(self) -> bool:
        return True

    def seconds(self, turn_clock: int) -> int:
        return LOBBY_SECONDS if self.round is None else turn_clock

    def stamp(self, seat: int) -> int:
        return self.round.steps if self.round else 0

    def view(self, seat: int | None) -> UnoView:
        if self.round is None:
            return UnoView(self.rules)
        seed = self.round.seed
        revealed = seed if self.round.turn is None else None
        return UnoView(self.rules, view_of(self.round, seat), self.number, self.scores, seed_hash(seed), revealed)

    def begin(self, seats: Sequence[int], moment: Moment) -> Self:
        if self.round is None:
            dealer, scores = len(seats) - 1, (0,) * len(seats)
        else:
            dealer = next((new for new, old in enumerate(seats) if old > self.dealer), 0)
            scores = tuple(self.scores[old] for old in seats)
        # The count of steps runs on through a match, so that no button of one round works in the next.
        state = replace(deal(self.rules, len(seats), moment.entropy, dealer), steps=self.stamp(0) + 1)
        return type(self)(self.rules, state, self.number + 1, dealer, len(seats), scores=scores)

    def play(self, seat: int, move: Move, moment: Moment) -> Self:
        if not isinstance(move, UnoMove) or move.verb in ("join", "leave", "timeout"):
            raise Refusal(interface.GameReason.OTHER_GAME)
        after = self._apply(seat, move, moment)
        if move.verb == "catch" and 0 <= moment.now - self.exposed_at < CATCH_GRACE:
            raise Refusal(MoveReason.GRACE)
        return after

    def join(self, seat: int, moment: Moment) -> Self:
        after = replace(self, scores=(*self.scores, 0))
        return after._apply(seat, UnoMove("join"), moment) if self.stage is Stage.PLAYING else after

    def leave(self, seat: int, moment: Moment) -> Self:
        assert self.round
        if self.rules.play_on and seat in self.round.places:
            return self  # They have earned their place.
        after = replace(self, gone=(*self.gone, seat))
        return after._apply(seat, UnoMove("leave"), moment) if self.stage is Stage.PLAYING else after

    def time_out(self, moment: Moment) -> Self:
        assert self.on_turn is not None
        return self._apply(self.on_turn, UnoMove("timeout"), moment)

    def plan(self, levels: Mapping[int, Level], moment: Moment) -> Plan | None:
        if self.round is None or self.round.turn is None:
            return None
        choice = computers.next_move(self.round, levels, random.Random(moment.entropy))
        return choice and Plan(*choice, COMPUTER_PAUSE if self.round.exposed is None else EXPOSED_PAUSE)

    def ranks(self) -> dict[int, int]:
        assert self.round
        stayed = [seat for seat in range(len(self.scores)) if seat not in self.gone]
        if self.rules.target:
            merit = {seat: self.scores[seat] for seat in stayed}
        else:
            merit = dict.fromkeys(stayed, 0) | {seat: n for n, seat in enumerate(reversed(self.round.places), 1)}
        return interface.places_by(merit, last=self.gone)

    def record(self) -> bytes | None:
        if self.round is None or self.round.turn is not None:
            return None
        seed, moves = self.round.seed, tuple(self.log.splitlines())
        return write_record(
            Record(FORMAT, self.rules, None, self.dealt, self.dealer, None, seed, seed_hash(seed), moves)
        )

    def rematch(self) -> Self:
        return type(self)(self.rules)

    def _apply(self, seat: int, move: UnoMove, moment: Moment) -> Self:
        assert self.round
        state, _ = apply(self.round, seat, move)
        scores = self.scores
        if state.turn is None:
            scores = tuple(score + state.points * (each == state.winner) for each, score in enumerate(scores))
        exposed_at = moment.now if move.verb == "play" else self.exposed_at
        return replace(self, round=state, log=f"{self.log}{seat} {move}\n", scores=scores, exposed_at=exposed_at)
