"""A table as a value, and what one person may see of it."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from game.competition.results import NOBODY, Finisher, Result, Tally
from game.interface import Level, Moment, Move, PendingChoice, Plan, Stage
from game.likeness.carnival import Carnival
from game.uno.game import UnoGame
from game.uno.solo import Solo

AnyGame = UnoGame | Solo | Carnival  # A new game is added here, and nowhere else in this package.
Closing = Literal["ended", "idle", "empty", "unreachable"]
Removal = Literal["kicked", "timed_out"]

V = TypeVar("V")


class Seat(Struct, frozen=True, omit_defaults=True):
    user: int
    name: str  # For a computer, its number.
    level: Level | None = None  # Set for a computer.
    gone: bool = False
    strikes: int = 0  # Time-outs in a row.
    removed: Removal | None = None  # Why it is gone, unless by choice.
    unasked: bool = False  # Seated by someone else's rematch, and has not moved since.

    @property
    def is_person(self) -> bool:
        return self.level is None

    @property
    def is_counted(self) -> bool:
        """Whether the game goes on a person's record. Nobody can be made to lose by another's click."""
        return self.user != NOBODY and not self.unasked and self.removed != "kicked"


class Options(Struct, frozen=True):
    clock: int = 60  # Seconds a turn.
    latecomers: bool = False


class TableView(Struct, Generic[V], frozen=True):
    id: str
    stage: Stage
    closed: Closing | None
    host: int
    seats: tuple[Seat, ...]
    capacity: tuple[int, int]
    options: Options
    deadline: float
    ranks: dict[int, int]
    seat: int | None  # The viewer's.
    removed: Removal | None  # Why the viewer has lost their seat.
    stamp: int
    game: V


class Table(Struct, frozen=True):
    id: str  # Tells this table's buttons from those of the channel's earlier tables.
    channel_id: int
    guild_id: int  # 0 in a direct message.
    language: str
    host: int
    seats: tuple[Seat, ...]
    options: Options
    game: AnyGame
    version: int = 0  # Counts the channel's saves, across its tables.
    deadline: float = 0.0
    closed: Closing | None = None  # Set when the table closes without its game reaching an end.
    banned: tuple[int, ...] = ()
    dropped: tuple[Seat, ...] = ()  # Those who left in a match's earlier rounds.
    follows: str | None = None  # The table that this is a rematch of.
    requests: tuple[int, ...] = ()  # The latest requests carried out, so that none is carried out twice.
    tokens_only: bool = False  # The bot is not in this place, so it can show the table only by interaction tokens.
    tally: Tally | None = None  # What the game's result did to the standings, once it is stored.

    @property
    def scope_id(self) -> int:
        """Whose standings the game counts in: the server's, the group DM's, or with 0, those of DMs with the bot."""
        return self.guild_id or (self.channel_id if self.tokens_only else 0)

    @property
    def stage(self) -> Stage:
        return Stage.OVER if self.closed else self.game.stage

    @property
    def is_live(self) -> bool:
        return self.stage is not Stage.OVER

    @property
    def seconds(self) -> int:
        return self.game.seconds(self.options.clock)

    @property
    def present(self) -> list[int]:
        """The numbers of the seats that nobody has left."""
        return [number for number, seat in enumerate(self.seats) if not seat.gone]

    @property
    def people(self) -> list[int]:
        """The users now seated."""
        return [seat.user for seat in self.seats if seat.is_person and not seat.gone]

    @property
    def computers(self) -> dict[int, Level]:
        return {number: seat.level for number, seat in enumerate(self.seats) if seat.level}

    @property
    def awaited(self) -> Seat | None:
        """The person whom everyone is waiting for."""
        number = self.game.on_turn if self.is_live else None
        return self.seats[number] if number is not None and self.seats[number].is_person else None

    def seat_of(self, user: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user == user and not seat.gone), None)

    def pending(self, user: int, move: Move, seen: int | None) -> PendingChoice | None:
        """The unfinished move that `move` begins, if it lacks a choice. `seen` is the stamp on the clicked button."""
        seat = self.seat_of(user)
        if seat is None or self.stage is not Stage.PLAYING or seen not in (None, self.game.stamp(seat)):
            return None
        return self.game.pending(seat, move)

    def plan(self, moment: Moment) -> Plan | None:
        """What the computers will do next. This reads the table and changes nothing, so any thread may call it."""
        return self.game.plan(levels, moment) if (levels := self.computers) else None

    def users_named(self) -> set[int]:
        """Everyone of whom this table holds anything."""
        return {self.host, *self.banned, *(seat.user for seat in self.seats + self.dropped)} - {NOBODY}

    def view(self, user: int | None = None) -> TableView[object]:
        """What `user` may see, or with None, what the whole channel may."""
        seat = None if user is None else self.seat_of(user)
        return TableView(
            id=self.id,
            stage=self.stage,
            closed=self.closed,
            host=self.host,
            seats=self.seats,
            capacity=self.game.capacity,
            options=self.options,
            deadline=self.deadline,
            ranks=self.game.ranks() if self.game.stage is Stage.OVER else {},
            seat=seat,
            removed=next((each.removed for each in self.seats if each.user == user), None),
            stamp=self.game.stamp(seat or 0),
            game=self.game.view(seat),
        )

    def result(self) -> Result | None:
        """What a finished table adds to the standings. One that was closed early adds nothing."""
        if self.game.stage is not Stage.OVER:
            return None
        ranks = self.game.ranks()
        last = max(ranks.values(), default=0) + 1
        placed = [(seat, last) for seat in self.dropped] + [(self.seats[n], place) for n, place in ranks.items()]
        # Someone who left a match and came back has two seats. The later one counts.
        finishers = {seat.user: Finisher(seat.user, seat.name, place) for seat, place in placed if seat.is_counted}
        if not finishers:
            return None
        return Result(
            self.game.ladder, tuple(finishers.values()), len(finishers) > 1 and not self.computers, self.game.is_draw
        )
