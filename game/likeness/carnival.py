"""The carnival: a likeness contest played live, with every pick secret until the reveal."""

import random
from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from game import interface
from game.i18n import N_
from game.interface import Game, Moment, Move, PendingChoice, Stage
from game.likeness.cards import DECK, Cards
from game.likeness.scoring import CONTEST_LIMIT, Contest, judge
from game.refusal import Reason, Refusal

MAX_PLAYERS = 10
GOLDEN_LENGTHS = range(1, 6)
PHASE_SECONDS = {"gathering": 120, "picking": 180, "golden": 120, "revealed": 0}
HOST_SEAT = 0

Phase = Literal["gathering", "picking", "golden", "revealed"]
PickVerb = Literal["add", "set", "undo", "random", "lock"]


class PickReason(Reason):
    LOCKED = N_("You have locked in, so your cards can no longer change.")
    HOST_WAITS = N_("You are the host. You pick the golden sequence once the players have locked in.")
    TOO_MANY = N_("That is too many cards. The most that you may pick is {most}.")
    TOO_FEW = N_("Pick more cards first. The fewest that you may lock in is {fewest}.")


class Choose(Move, frozen=True):
    """Change or lock in a pick. "add" and "set" carry cards; "random" fills up the pick, or redraws a full one."""

    verb: PickVerb
    cards: Cards = ()


class PendingCard(PendingChoice, frozen=True):
    """A card whose suit has been picked, and whose rank has not."""

    suit: str


class Pick(Struct, frozen=True):
    cards: Cards = ()
    locked: bool = False
    edits: int = 0


class CarnivalView(Struct, frozen=True):
    phase: Phase
    hosted: bool
    length: int
    ready: tuple[bool, ...]
    pick: Pick | None  # The seat's own.
    may_pick: bool
    fewest: int
    most: int
    contest: Contest | None  # Only once revealed.
    entrants: tuple[int, ...]  # The seat of each of the contest's players.


class Carnival(Game, frozen=True, tag="carnival"):
    hosted: bool = False  # Whether seat 0 picks the golden sequence, rather than the bot.
    length: int = 3  # Of the bot's golden sequence.
    phase: Phase = "gathering"
    picks: tuple[Pick, ...] = ()  # Locked with no cards: that seat is out.
    golden: Cards = ()

    @property
    def stage(self) -> Stage:
        return {"gathering": Stage.LOBBY, "revealed": Stage.OVER}.get(self.phase, Stage.PLAYING)

    @property
    def capacity(self) -> tuple[int, int]:
        return 1 + self.hosted, MAX_PLAYERS + self.hosted

    @property
    def turn(self) -> int:
        return int(self.phase == "golden")

    @property
    def on_turn(self) -> int | None:
        return HOST_SEAT if self.phase == "golden" else None

    @property
    def begins_unattended(self) -> bool:
        return True

    def waits_for(self, seat: int) -> bool:
        return self._objection(seat) is None

    def seconds(self, turn_clock: int) -> int:
        return PHASE_SECONDS[self.phase]

    def stamp(self, seat: int) -> int:
        return self.picks[seat].edits if self.picks else 0

    def view(self, seat: int | None) -> CarnivalView:
        seated = seat is not None and bool(self.picks)
        fewest, most = self._limits()
        return CarnivalView(
            phase=self.phase,
            hosted=self.hosted,
            length=self.length,
            ready=tuple(pick.locked for pick in self.picks),
            pick=self.picks[seat] if seat is not None and seated else None,
            may_pick=seat is not None and seated and self._objection(seat) is None,
            fewest=fewest,
            most=most,
            contest=self._contest(),
            entrants=tuple(self._entrants()) if self.golden else (),
        )

    def begin(self, seats: Sequence[int], moment: Moment) -> Self:
        return replace(self, phase="picking", picks=(Pick(),) * len(seats))

    def join(self, seat: int, moment: Moment) -> Self:
        if self.phase != "picking":
            raise Refusal(interface.GameReason.UNDER_WAY)
        if sum(bool(pick.cards) or not pick.locked for pick in self.picks[self.hosted :]) >= MAX_PLAYERS:
            raise Refusal(interface.GameReason.FULL)  # A host who has left frees a seat, but not a player's place.
        return replace(self, picks=(*self.picks, Pick()))

    def play(self, seat: int, move: Move, moment: Moment) -> Self:
        if not isinstance(move, Choose):
            raise Refusal(interface.GameReason.OTHER_GAME)
        if reason := self._objection(seat):
            raise Refusal(reason)
        cards = self.picks[seat].cards
        fewest, most = self._limits()
        match move.verb:
            case "add":
                cards += move.cards
            case "set":
                cards = move.cards
            case "undo":
                cards = cards[:-1]
            case "random":
                cards = _filled(cards if len(cards) < most else (), most, random.Random(moment.entropy))
            case "lock" if len(cards) < fewest:
                raise Refusal(PickReason.TOO_FEW, fewest=fewest)
        if len(cards) > most:
            raise Refusal(PickReason.TOO_MANY, most=most)
        return self._with(seat, cards, locked=move.verb == "lock")._moved_on(moment)

    def leave(self, seat: int, moment: Moment) -> Self:
        return self._with(seat, (), locked=True)._moved_on(moment)

    def time_out(self, moment: Moment) -> Self:
        """Lock in every pick as it stands. One that is too short is filled up, and an empty one sits out."""
        fewest, _ = self._limits()
        after, rng = self, random.Random(f"{moment.entropy}:fill")
        for seat, pick in enumerate(self.picks):
            if not self._objection(seat):
                after = after._with(seat, pick.cards and _filled(pick.cards, fewest, rng), locked=True)
        return after._moved_on(moment)

    def ranks(self) -> dict[int, int]:
        contest = self._contest()
        if contest is None:
            return {}
        entrants = self._entrants()
        absent = [seat for seat in self._players() if seat not in entrants]
        places = interface.places_by(dict(zip(entrants, contest.scores, strict=True)), last=absent)
        return places if contest.winners else {seat: place + 1 for seat, place in places.items()}

    def rematch(self) -> Self:
        return type(self)(self.hosted, self.length)

    def _players(self) -> range:
        return range(self.hosted, len(self.picks))

    def _entrants(self) -> list[int]:
        return [seat for seat in self._players() if self.picks[seat].cards]

    def _shortest_pick(self) -> int:
        return min(len(self.picks[seat].cards) for seat in self._entrants())

    def _limits(self) -> tuple[int, int]:
        """How few and how many cards may be picked in this phase."""
        if self.phase == "golden":
            return 1, self._shortest_pick()
        return 1 if self.hosted else self.length, CONTEST_LIMIT

    def _objection(self, seat: int) -> PickReason | None:
        if self.picks[seat].locked:
            return PickReason.LOCKED
        return PickReason.HOST_WAITS if seat not in self._players() and self.phase != "golden" else None

    def _with(self, seat: int, cards: Cards, *, locked: bool) -> Self:
        pick = Pick(cards, locked, self.picks[seat].edits + 1)
        return replace(self, picks=(*self.picks[:seat], pick, *self.picks[seat + 1 :]))

    def _moved_on(self, moment: Moment) -> Self:
        """Enter the next phase, if nobody is still awaited in this one."""
        if not all(self.picks[seat].locked for seat in self._players()):
            return self
        if not self._entrants():
            return replace(self, phase="revealed")
        host = self.picks[HOST_SEAT] if self.hosted else Pick(locked=True)
        if not host.locked:
            return replace(self, phase="golden")
        # The bot draws for an absent host, too. Nothing is drawn until now, so there is nothing to leak.
        length = min(self.length, self._shortest_pick())
        golden = host.cards or _filled((), length, random.Random(f"{moment.entropy}:golden"))
        return replace(self, phase="revealed", golden=golden)

    def _contest(self) -> Contest | None:
        if not self.golden:
            return None
        return judge({number: self.picks[seat].cards for number, seat in enumerate(self._entrants(), 1)}, self.golden)


def _filled(cards: Cards, length: int, rng: random.Random) -> Cards:
    return (*cards, *rng.choices(DECK, k=length - len(cards)))
