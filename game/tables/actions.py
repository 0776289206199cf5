"""Everything that can happen to a live table. Each action gives a new table, or raises `Refusal`.

Moves and time-outs are here. The other actions are gathered from the modules that each hold one kind.
"""

from collections.abc import Callable

from msgspec.structs import replace

from game.interface import Moment, Move, Stage
from game.refusal import Refusal
from game.tables.ending import close, end, votes_after_move
from game.tables.guards import may_host, require_seat
from game.tables.lobby import add_computer, begin, change_computer, configure, deal, obstacle_to_deal
from game.tables.membership import expel, forget, join, kick, leave, make_host
from game.tables.reasons import TableReason
from game.tables.seat import Person
from game.tables.table import Table

__all__ = [
    "STRIKES", "Action", "Person", "add_computer", "begin", "change_computer", "close", "configure", "deal", "end",
    "expel", "forget", "join", "kick", "leave", "make_host", "may_host", "play", "play_seat", "require_seat",
    "set_language", "take_hint", "time_out",
]  # fmt: skip

STRIKES = 3  # Time-outs in a row that remove a player.

Action = Callable[[Table, Moment], Table]


def play(table: Table, moment: Moment, user: int, move: Move, seen: int | None = None) -> Table:
    """Make a person's move. `seen` is the stamp on the button that they clicked."""
    number = require_seat(table, user)
    if table.stage is not Stage.PLAYING:
        raise Refusal(TableReason.NOT_BEGUN if table.stage is Stage.LOBBY else TableReason.BETWEEN_ROUNDS)
    if seen not in (None, table.game.stamp(number)):
        raise Refusal(TableReason.OUTDATED)
    return play_seat(table, moment, number, move)


def play_seat(table: Table, moment: Moment, number: int, move: Move) -> Table:
    game, seat = table.game.play(number, move, moment), table.seats[number]
    if not seat.is_person:
        return replace(table, game=game)
    is_real_move = game.stamp(number) != table.game.stamp(number)  # A call or a catch is not.
    return replace(
        table.with_seat(number, moves=seat.moves + is_real_move, strikes=0, unasked=False),
        game=game,
        person_moved_at=moment.now if is_real_move else table.person_moved_at,
        end_votes=votes_after_move(table, moment, seat.user),
        new_host=table.new_host and seat.user != table.host,
    )


def take_hint(table: Table, moment: Moment, user: int) -> Table:
    """Note that a person is being given a hint. Off turn there is none to give."""
    number = require_seat(table, user)
    if not table.offers_hints:
        raise Refusal(TableReason.NO_HINTS)
    is_first = table.waits_for(user) and not table.seats[number].hinted
    return table.with_seat(number, hinted=True) if is_first else table


def time_out(table: Table, moment: Moment) -> Table:
    if table.stage is not Stage.PLAYING:
        can_begin = table.game.begins_unattended and not obstacle_to_deal(table)
        return deal(table, moment) if can_begin else close(table, moment, "idle")
    absent = table.awaited
    table = replace(table, game=table.game.time_out(moment), person_moved_at=moment.now)
    if absent is None or not table.is_live:
        return table
    if absent.strikes + 1 < STRIKES:
        return table.with_seat(require_seat(table, absent.user), strikes=absent.strikes + 1, missed=absent.missed + 1)
    table = leave(table, moment, absent.user, "timed_out")
    others = [table.seats[number] for number in table.present if not table.game.has_place(number)]
    all_are_away = not table.is_live and not table.computers and all(seat.strikes == STRIKES - 1 for seat in others)
    return close(table, moment, "abandoned") if all_are_away else table


def set_language(table: Table, moment: Moment, language: str) -> Table:
    return replace(table, language=language)
