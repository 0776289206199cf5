"""What the screens of every game share: names, the lobby's list, and the buttons of the table itself."""

from typing import Any

from cogs.screens.markup import plain, tidy
from cogs.screens.parts import Part, Screen, Style, button, rows, text
from cogs.screens.route import TableRoute
from game.i18n import N_, _, ngettext
from game.interface import Level
from game.tables.table import Closing, Seat, TableView

LEVELS: dict[Level, str] = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_CLOSINGS: dict[Closing, str] = {
    "ended": N_("This game was ended early. It does not count."),
    "idle": N_("This table closed because nobody began the game."),
    "empty": N_("This table closed because no person is left at it."),
    "unreachable": N_("This table closed because its channel is gone."),
}


class Join(TableRoute, frozen=True, tag="join"):
    pass


class Begin(TableRoute, frozen=True, tag="begin"):
    pass


class Leave(TableRoute, frozen=True, tag="leave"):
    pass


class ShowHand(TableRoute, frozen=True, tag="hand"):
    pass


class HandFromReminder(TableRoute, frozen=True, tag="remind"):
    pass


class Rematch(TableRoute, frozen=True, tag="rematch"):
    pass


def label_of(seat: Seat) -> str:
    """A seat's name for a place with no markdown."""
    if not seat.is_person:
        return _("Computer {number}").format(number=seat.name)
    return tidy(seat.name) if seat.name else _("Someone")


def name_of(seat: Seat) -> str:
    return plain(label_of(seat))


def count_cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def roster(view: TableView[Any]) -> str:
    def line(seat: Seat) -> str:
        if seat.level:
            return f"🤖 {name_of(seat)} · {_(LEVELS[seat.level])}"
        return f"👑 {name_of(seat)} · {_('host')}" if seat.user == view.host else f"👤 {name_of(seat)}"

    count = _("**Players: {count} of {most}**").format(count=len(view.seats), most=view.capacity[1])
    return "\n".join([count, *map(line, view.seats)])


def join_button(view: TableView[Any]) -> Part:
    return button(_("Join"), Join(view.id), Style.GREEN)


def leave_button(view: TableView[Any]) -> Part:
    return button(_("Leave"), Leave(view.id))


def begin_button(view: TableView[Any]) -> Part:
    return button(_("Begin"), Begin(view.id), Style.BLUE)


def hand_button(view: TableView[Any]) -> Part:
    return button(_("My hand"), ShowHand(view.id), Style.BLUE)


def rematch_button(table_id: str) -> Part:
    return button(_("Rematch"), Rematch(table_id), Style.GREEN)


def closed(view: TableView[Any]) -> Screen:
    assert view.closed
    return Screen([text(f"### {_('Table closed')}", _(_CLOSINGS[view.closed])), *rows([rematch_button(view.id)])])


def outdated(table_id: str, why: str) -> Screen:
    """In place of a hand whose game is over."""
    return Screen(rows([rematch_button(table_id)])).with_notice(why)


def reminder(view: TableView[Any], seat: Seat) -> Screen:
    line = _("{player}, it is your turn.").format(player=f"<@{seat.user}>")
    return Screen([text(line), *rows([button(_("My hand"), HandFromReminder(view.id), Style.BLUE)])], mention=seat.user)
