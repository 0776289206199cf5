"""Everything that can happen to a live table. Each action gives a new table, or raises `Refusal`."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from game import interface
from game.competition.results import NOBODY
from game.interface import Level, Moment, Move, Stage
from game.refusal import Refusal
from game.tables.reasons import TableReason
from game.tables.table import AnyGame, Closing, Options, Removal, Seat, Table

STRIKES = 3  # Time-outs in a row that remove a player.

Action = Callable[[Table, Moment], Table]


class Person(NamedTuple):
    id: int
    name: str
    moderator: bool = False


def may_host(table: Table, by: Person) -> bool:
    return by.id == table.host or by.moderator


def require_host(table: Table, by: Person) -> None:
    if not may_host(table, by):
        raise Refusal(TableReason.NOT_HOST)


def require_seat(table: Table, user: int) -> int:
    seat = table.seat_of(user)
    if seat is None:
        raise Refusal(TableReason.NOT_SEATED)
    return seat


# Before the deal


def configure(table: Table, moment: Moment, by: Person, game: AnyGame, options: Options) -> Table:
    _require_lobby(table, by)
    if len(table.seats) > game.capacity[1]:
        raise Refusal(interface.GameReason.FULL)
    return replace(table, game=game, options=options)


def add_computer(
    table: Table, moment: Moment, by: Person, level: Level | None = None, seen: int | None = None
) -> Table:
    """Seat a computer, by default at the last one's level. `seen` is how many there were when `by` asked."""
    _require_lobby(table, by)
    _require_computers(table, seen)
    _require_room(table)
    levels = list(table.computers.values())
    seat = Seat(NOBODY, str(len(levels) + 1), level or (levels[-1] if levels else "normal"))
    return replace(table, seats=(*table.seats, seat))


def change_computer(table: Table, moment: Moment, by: Person, level: Level | None, seen: int) -> Table:
    """Set the level of the computer seated last, or with None remove it."""
    _require_lobby(table, by)
    _require_computers(table, seen)
    last = max(table.computers)
    if level is None:
        return replace(table, seats=table.seats[:last] + table.seats[last + 1 :])
    return _with_seat(table, last, replace(table.seats[last], level=level))


def begin(table: Table, moment: Moment, by: Person) -> Table:
    if table.stage is not Stage.BREAK:
        _require_lobby(table, by)
    elif not by.moderator:
        require_seat(table, by.id)
    return deal(table, moment)


def deal(table: Table, moment: Moment) -> Table:
    fewest, _ = table.game.capacity
    if len(table.present) < fewest:
        raise Refusal(TableReason.ALONE if table.game.seats_computers else TableReason.TOO_FEW, count=fewest)
    return replace(
        table,
        game=table.game.begin(table.present, moment),
        seats=tuple(seat for seat in table.seats if not seat.gone),
        dropped=table.dropped + tuple(seat for seat in table.seats if seat.gone),
    )


# Coming and going


def join(table: Table, moment: Moment, person: Person) -> Table:
    if person.id in table.people:
        raise Refusal(TableReason.ALREADY_SEATED)
    if person.id in table.banned:
        raise Refusal(TableReason.BANNED)
    if table.stage is not Stage.LOBBY and not table.options.latecomers:
        raise Refusal(interface.GameReason.UNDER_WAY)
    if any(seat.user == person.id for seat in table.seats):
        raise Refusal(TableReason.LEFT)  # Or a bad hand could be traded for a fresh one.
    game = table.game
    _require_room(table)
    if table.stage is not Stage.LOBBY:
        game = game.join(len(table.seats), moment)
    return replace(table, game=game, seats=(*table.seats, Seat(person.id, person.name)))


def leave(table: Table, moment: Moment, user: int, removed: Removal | None = None) -> Table:
    number = require_seat(table, user)
    if table.stage is Stage.LOBBY:
        table = replace(table, seats=table.seats[:number] + table.seats[number + 1 :])
    else:
        table = replace(table, game=table.game.leave(number, moment))
        seat = table.seats[number]
        table = _with_seat(
            table, number, replace(seat, gone=True, removed=removed, unasked=seat.unasked and bool(removed))
        )
    if not table.people:
        return close(table, moment, "empty") if table.is_live else table
    return replace(table, host=table.people[0]) if table.host == user else table


def kick(table: Table, moment: Moment, by: Person, user: int) -> Table:
    require_host(table, by)
    if user == by.id:
        raise Refusal(TableReason.OWN_KICK)
    _require_there(table, user)
    return replace(leave(table, moment, user, "kicked"), banned=(*table.banned, user))


def make_host(table: Table, moment: Moment, by: Person, user: int) -> Table:
    require_host(table, by)
    _require_there(table, user)
    if table.stage is Stage.LOBBY:  # A game may give the first seat a host's role.
        table = replace(table, seats=tuple(sorted(table.seats, key=lambda seat: seat.user != user)))
    return replace(table, host=user)


def forget(table: Table, moment: Moment, user: int) -> Table:
    """Unseat `user` and erase their id and name. This alone also applies to a finished table."""
    if table.is_live and user in table.people:
        table = leave(table, moment, user)

    def erased(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(Seat(NOBODY, "", gone=True) if seat.user == user else seat for seat in seats)

    return replace(
        table,
        host=NOBODY if table.host == user else table.host,
        seats=erased(table.seats),
        dropped=erased(table.dropped),
        banned=tuple(banned for banned in table.banned if banned != user),
    )


# Play


def play(table: Table, moment: Moment, user: int, move: Move, seen: int | None = None) -> Table:
    """Make a person's move. `seen` is the stamp on the button that they clicked."""
    number = require_seat(table, user)
    if table.stage is not Stage.PLAYING:
        raise Refusal(TableReason.NOT_BEGUN if table.stage is Stage.LOBBY else TableReason.BETWEEN_ROUNDS)
    if seen not in (None, table.game.stamp(number)):
        raise Refusal(TableReason.OUTDATED)
    return play_seat(table, moment, number, move)


def play_seat(table: Table, moment: Moment, number: int, move: Move) -> Table:
    table = replace(table, game=table.game.play(number, move, moment))
    seat = table.seats[number]
    return _with_seat(table, number, replace(seat, strikes=0, unasked=False))


def time_out(table: Table, moment: Moment) -> Table:
    if table.stage is not Stage.PLAYING:
        can_begin = table.game.begins_unattended and len(table.present) >= table.game.capacity[0]
        return deal(table, moment) if can_begin else close(table, moment, "idle")
    absent = table.awaited
    table = replace(table, game=table.game.time_out(moment))
    if absent is None or not table.is_live:
        return table
    if absent.strikes + 1 >= STRIKES:
        return leave(table, moment, absent.user, "timed_out")
    return _with_seat(table, require_seat(table, absent.user), replace(absent, strikes=absent.strikes + 1))


def end(table: Table, moment: Moment, by: Person) -> Table:
    require_host(table, by)
    return close(table, moment, "ended")


def close(table: Table, moment: Moment, why: Closing) -> Table:
    return replace(table, closed=why)


def set_language(table: Table, moment: Moment, language: str) -> Table:
    return replace(table, language=language)


def _require_lobby(table: Table, by: Person) -> None:
    require_host(table, by)
    if table.stage is not Stage.LOBBY:
        raise Refusal(TableReason.BEGUN)


def _require_computers(table: Table, seen: int | None) -> None:
    if not table.game.seats_computers:
        raise Refusal(TableReason.NO_COMPUTERS)
    if seen not in (None, len(table.computers)):
        raise Refusal(TableReason.OUTDATED)


def _require_room(table: Table) -> None:
    if len(table.present) >= table.game.capacity[1]:
        raise Refusal(interface.GameReason.FULL)


def _require_there(table: Table, user: int) -> None:
    if user not in table.people:
        raise Refusal(TableReason.NOT_THERE)


def _with_seat(table: Table, number: int, seat: Seat) -> Table:
    return replace(table, seats=(*table.seats[:number], seat, *table.seats[number + 1 :]))
