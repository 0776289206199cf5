"""What is stored about a person, and the confirmation before it is deleted."""

from collections.abc import Sequence
from typing import Literal

from cogs.screens.markup import plain
from cogs.screens.parts import Screen, Style, button, note, rows, small, text
from cogs.screens.route import Route
from cogs.screens.stats import GAMES, count_games
from game.competition.standings import Standing
from game.i18n import _, listed, ngettext

_NAMES_SHOWN = 10


class PrivacyStep(Route, frozen=True, tag="privacy"):
    step: Literal["show", "ask", "delete"]


def holdings(user: int, standings: Sequence[tuple[int, str, Standing]], tables: int) -> Screen:
    """`standings` has a server and a game with each; `tables` counts the saved tables that name the person."""
    if not standings and not tables:
        return note(_("Nothing is stored about you."))
    lines = [_("Your Discord id: `{id}`").format(id=user)]
    if names := sorted({plain(standing.name) for *_where, standing in standings}):
        lines.append(_("Your name as shown in your games: {names}").format(names=listed(names[:_NAMES_SHOWN])))
    for game, title in GAMES.items():
        if found := [standing for _server, kind, standing in standings if kind == game]:
            line = ngettext(
                "{game}: wins, streaks and ratings from {games}, in {count} server or chat",
                "{game}: wins, streaks and ratings from {games}, in {count} servers or chats",
                len(found),
            )
            games = count_games(sum(standing.games for standing in found))
            lines.append(line.format(game=_(title), games=games, count=len(found)))
    if tables:
        line = ngettext(
            "Your name, seat and cards at {count} saved table",
            "Your name, seat and cards at {count} saved tables",
            tables,
        )
        lines.append(line.format(count=tables))
    footer = _("A finished table is deleted after 30 days. Game records hold seat numbers only. No chat is ever read.")
    return Screen(
        [
            text(f"## {_('What is stored about you')}", *(f"- {line}" for line in lines), small(footer)),
            *rows([button(_("Delete my data"), PrivacyStep("ask"), Style.RED)]),
        ]
    )


def confirmation() -> Screen:
    warning = _(
        "This deletes your statistics and ratings in every server, and takes you out of any game that you are in. "
        "It cannot be undone."
    )
    buttons = [
        button(_("Yes, delete it all"), PrivacyStep("delete"), Style.RED),
        button(_("Cancel"), PrivacyStep("show")),
    ]
    return Screen([text(f"### {_('Are you sure?')}", warning), *rows(buttons)])
