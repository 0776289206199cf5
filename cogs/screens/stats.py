"""A player's record, and a server's ranking."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import partial

from cogs.screens.art.chart import draw_ratings
from cogs.screens.markup import plain
from cogs.screens.parts import GOLD, Attachment, Screen, button, picture, rows, rule, select, small, text
from cogs.screens.route import Route
from cogs.screens.seats import MEDALS
from game.competition.standings import Standing
from game.i18n import N_, _, ngettext
from game.storage.standings import Rating

GAMES = {"uno": N_("Classic UNO"), "simple": N_("Simple UNO"), "carnival": N_("Carnival")}
RATED_GAMES = ("uno", "carnival")
PAGE_SIZE = 10


class ShowChart(Route, frozen=True, tag="chart"):
    user: int
    game: str


class ChooseRanking(Route, frozen=True, tag="ranked"):
    pass


class RankingPage(Route, frozen=True, tag="ranking"):
    game: str
    page: int


def stats(user: int, name: str, standings: Mapping[str, Standing], charted: str, history: Sequence[Rating]) -> Screen:
    """`history` is the rating over time in the game `charted`."""
    parts = [text(f"## {plain(name)}", "" if standings else _("No finished games here yet. Try `/uno start`."))]
    for game, title in GAMES.items():
        if game in standings:
            parts += [text(f"**{_(title)}**", *_record(standings[game])), rule()]
    if not history:
        return Screen([*parts, text(_rated_note())])
    ratings = [point.rating for point in history]
    days = [datetime.fromtimestamp(point.at, UTC).date() for point in history]
    attachment = Attachment("rating.png", partial(draw_ratings, ratings, days))
    caption = _("{game}: rating over time, from {first} to {last}").format(
        game=_(GAMES[charted]), first=ratings[0], last=ratings[-1]
    )
    parts += [picture(attachment, caption), text(small(caption))]
    others = [game for game, standing in standings.items() if standing.rated_games and game != charted]
    parts += rows([button(_(GAMES[game]), ShowChart(user, game), emoji={"name": "📈"}) for game in others])
    return Screen(parts, attachment=attachment)


def leaderboard(game: str, page: int, standings: Sequence[Standing], total: int) -> Screen:
    lines = [
        f"{MEDALS.get(place, f'`{place}`')} **{plain(each.name)}** · {each.rating} · {_wins(each)}"
        for place, each in enumerate(standings, page * PAGE_SIZE + 1)
    ]
    parts = [
        text(f"## {_('Leaderboard')}", *(lines or [_("Nobody has a rating here yet.")]), _rated_note()),
        select(ChooseRanking(), _("Leaderboard"), {key: _(GAMES[key]) for key in RATED_GAMES}, [game]),
    ]
    if (pages := page_count(total)) > 1:
        turns = [
            button(_("Previous"), RankingPage(game, page - 1), disabled=page == 0),
            button(_("Next"), RankingPage(game, page + 1), disabled=page + 1 >= pages),
        ]
        parts += [*rows(turns), text(small(_("Page {page} of {pages}").format(page=page + 1, pages=pages)))]
    return Screen(parts, GOLD)


def page_count(total: int) -> int:
    return max(1, -(-total // PAGE_SIZE))


def _record(standing: Standing) -> list[str]:
    streak = _("Streak: {now}, best {best}").format(now=standing.streak, best=standing.best_streak)
    rating = _("Rating: **{rating}**").format(rating=standing.rating) if standing.rated_games else _("Not rated")
    return [f"{count_games(standing.games)} · {_wins(standing)} · {streak}", rating]


def count_games(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def _wins(standing: Standing) -> str:
    return ngettext("{count} win", "{count} wins", standing.wins).format(count=standing.wins)


def _rated_note() -> str:
    return small(_("Ratings count games among two or more people, with no computer seated."))
