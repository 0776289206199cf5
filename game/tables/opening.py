"""The two ways in which a channel gets a new table. Each takes the channel's last table, if it had one."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.interface import Level, Moment, Stage
from game.refusal import Refusal
from game.tables import actions
from game.tables.actions import Person
from game.tables.reasons import TableReason
from game.tables.table import AnyGame, Options, Seat, Table


class Place(NamedTuple):
    channel_id: int
    guild_id: int
    language: str
    tokens_only: bool = False


def open_table(
    last: Table | None,
    moment: Moment,
    place: Place,
    host: Person,
    game: AnyGame,
    options: Options,
    computers: Sequence[Level] = (),
) -> Table:
    """Open a lobby and seat its host. A game for one begins at once."""
    if last and last.is_live:
        raise Refusal(TableReason.TAKEN)
    seats = (Seat(host.id, host.name),)
    table = Table(_new_id(moment), *place[:3], host.id, seats, options, game, tokens_only=place.tokens_only)
    for level in computers:
        table = actions.add_computer(table, moment, host, level)
    return actions.deal(table, moment) if game.capacity[1] == 1 else table


def rematch(
    last: Table | None, moment: Moment, place: Place, by: Person, of: str, game: AnyGame | None = None
) -> Table:
    """Open the game of table `of` again, with `by` as host and those who stayed to its end seated."""
    if last and last.follows == of and last.is_live:  # Another player was quicker.
        if by.id in last.people:
            return last
        if last.stage is Stage.LOBBY:
            return actions.join(last, moment, by)
    if last is None or last.id != of:
        raise Refusal(TableReason.TAKEN if last and last.is_live else TableReason.OVER)
    if by.id in last.banned:
        raise Refusal(TableReason.BANNED)
    if by.id not in last.users_named():
        raise Refusal(TableReason.NOT_A_PLAYER)
    table = open_table(last, moment, place, by, game or last.game.rematch(), last.options)
    others = [
        replace(seat, strikes=0, unasked=seat.is_person) for seat in last.seats if not seat.gone and seat.user != by.id
    ]
    table = replace(table, seats=(*table.seats, *others)[: table.game.capacity[1]], banned=last.banned, follows=of)
    alone_with_computers = table.computers and len(table.people) == 1
    return actions.deal(table, moment) if alone_with_computers else table


def _new_id(moment: Moment) -> str:
    """Ids are public, and the same entropy may seed a deal, so an id is a hash of it."""
    return hashlib.sha256(f"table:{moment.entropy}".encode()).hexdigest()[:10]
