"""The daily puzzle: a try in play, how a try ended, and the result that can be shared."""

from datetime import date, timedelta
from itertools import groupby
from typing import Literal, NamedTuple

from babel.dates import format_date

from cogs.screens.icons import Icons, accent_of
from cogs.screens.markup import countdown, plain
from cogs.screens.parts import GOLD, Part, Screen, Style, button, rows, rule, select, small, text
from cogs.screens.route import Route
from cogs.screens.uno_parts import spell_with_icons, top_card
from game.competition.streaks import Streak
from game.i18n import N_, _, current_language, ngettext
from game.storage.puzzles import Solvers
from game.uno.cards import Cards
from game.uno.moves import DRAW, PASS, PendingPlay, UnoMove
from game.uno.narration import card_name, color_name
from game.uno.puzzles.attempt import TRIES, Attempt, Outcome, Ply
from game.uno.puzzles.solver import DEFENDER, SOLVER
from game.uno.view import view_of

SOLVERS_NAMED = 10
_PILE_SHOWN = 6
_DAYS_OFFERED = 24
_FAILURES: dict[Outcome, str] = {
    "beaten": N_("The computer went out first."),
    "too_slow": N_("You hold more cards than you have moves left."),
}


class OpenPuzzle(Route, frozen=True, tag="daily"):
    day: date | None  # None is today.


class ChooseDay(Route, frozen=True, tag="day"):
    pass


class PuzzleMove(Route, frozen=True, tag="solve"):
    day: date
    stamp: int
    move: UnoMove


class PuzzleStep(Route, frozen=True, tag="puzzle"):
    day: date
    stamp: int
    step: Literal["retry", "pile", "share"]


class Sitting(NamedTuple):
    """One person at one day's puzzle."""

    day: date
    today: date
    within: int
    stamp: int
    number: int  # Of the try, from 1.
    attempt: Attempt
    solution: Attempt | None  # Once the last try has failed.

    @property
    def is_over(self) -> bool:
        return self.attempt.outcome == "solved" or self.solution is not None


class Company(NamedTuple):
    """What goes under today's puzzle, and not under one for practice."""

    streak: Streak
    solvers: Solvers
    next_at: float


def puzzle(sitting: Sitting, company: Company | None, icons: Icons, choice: PendingPlay | None = None) -> Screen:
    if sitting.attempt.outcome:
        parts, accent = _ending(sitting), GOLD if sitting.attempt.outcome == "solved" else accent_of(None)
    else:
        parts, accent = _position(sitting, icons, choice), accent_of(sitting.attempt.state.color)
    is_between_moves = sitting.attempt.plies and not sitting.attempt.outcome
    return Screen(parts if is_between_moves or choice else [*parts, rule(), *_footer(sitting, company)], accent)


def pile(sitting: Sitting) -> Screen:
    cards = ", ".join(map(card_name, sitting.attempt.state.draw))
    return Screen([text(f"### {_('The draw pile, from its top')}", cards), *rows([_back(sitting)])])


def shared(sitting: Sitting, name: str, streak: Streak) -> Screen:
    """It names no card, so it spoils nothing."""
    solved = sitting.attempt.outcome == "solved"
    marks = "❌" * (sitting.number - solved) + "✅" * solved + "▫️" * (TRIES - sitting.number)
    line = _("{name} solved it on try {number}.") if solved else _("{name} did not find it.")
    words = text(
        f"**{_title(sitting)}** · {_count_moves(sitting.within)}",
        f"{marks} {line.format(name=plain(name), number=sitting.number)}",
        streak_line(streak) if solved else "",
    )
    return Screen([words, *rows([button(_("Try today's puzzle"), OpenPuzzle(None), Style.BLUE)])], GOLD)


def streak_line(streak: Streak) -> str:
    solved = ngettext("{count} puzzle solved", "{count} puzzles solved", streak.solved).format(count=streak.solved)
    return f"{solved} · " + _("Streak: {now}, best {best}").format(now=streak.current, best=streak.best)


def _title(sitting: Sitting) -> str:
    title = _("Daily puzzle, {day}") if sitting.day == sitting.today else _("Practice puzzle, {day}")
    return "🧩 " + title.format(day=_day_name(sitting.day))


def _day_name(day: date) -> str:
    return format_date(day, "full", current_language())


def _count_moves(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=count)


def _try_line(sitting: Sitting) -> str:
    return small(f"{_title(sitting)} · " + _("Try {number} of {tries}").format(number=sitting.number, tries=TRIES))


def _position(sitting: Sitting, icons: Icons, choice: PendingPlay | None) -> list[Part]:
    attempt = sitting.attempt
    state, view = attempt.state, view_of(attempt.state, SOLVER)

    def spelled(cards: Cards) -> str:
        return spell_with_icons(state.edition.in_order(cards), icons, state.side)

    def move_button(label: str, move: UnoMove, style: Style = Style.GRAY, emoji: Part | None = None) -> Part:
        return button(label, PuzzleMove(sitting.day, sitting.stamp, move), style, emoji=emoji)

    how = _("Each play, draw or pass is a move. Every card is open, and the computer defends perfectly.")
    next_cards = ", ".join(map(card_name, state.draw[:_PILE_SHOWN]))
    words = text(
        _try_line(sitting),
        f"### {_('Go out in {moves}').format(moves=_count_moves(attempt.moves_left))}",
        *(map(small, _story(attempt)[-1:]) if attempt.plies else [small(how)]),
        f"**{_('Top card')}** {top_card(view, icons)}",
        f"**{_('Draw pile')}** {next_cards}…",
        "**" + _("The computer's cards") + "**",
        spelled(state.hands[DEFENDER]),
        f"**{_('Your cards')}**",
        spelled(state.hands[SOLVER]),
    )
    if choice:
        question = _("Which color for your {card}?").format(card=card_name(choice.card))
        plays = view.plays_of(choice.card)
        colors = [move_button(color_name(m.color), m, emoji=icons.color(m.color).emoji) for m in plays if m.color]
        return [words, text(f"**{question}**"), *rows([*colors, _back(sitting)])]
    buttons = [move_button(card_name(c), UnoMove("play", c), emoji=icons.card(c).emoji) for c in view.playable]
    declines = {DRAW: _("Draw"), PASS: _("Pass")}
    buttons += [move_button(label, move, Style.BLUE) for move, label in declines.items() if move in view.moves]
    return [words, *rows([*buttons, _step(sitting, _("Whole pile"), "pile")])]


def _ending(sitting: Sitting) -> list[Part]:
    attempt, share = (
        sitting.attempt,
        [_step(sitting, _("Share"), "share", Style.GREEN)] * (sitting.day == sitting.today),
    )
    assert attempt.outcome
    if attempt.outcome == "solved":
        return [text(_try_line(sitting), f"## 🏆 {_('Solved!')}", *_story(attempt)), *rows(share)]
    slip = _("❌ marks the move that let the win slip, and after it you see how it was refuted.")
    lines = [_try_line(sitting), f"### {_(_FAILURES[attempt.outcome])}", small(slip), *_story(attempt)]
    if sitting.solution is None:
        return [text(*lines), *rows([_step(sitting, _("Try again"), "retry", Style.BLUE)])]
    again = share or [_step(sitting, _("Start over"), "retry")]
    return [text(*lines), text(f"### 💡 {_('The solution')}", *_story(sitting.solution)), *rows(again)]


def _story(attempt: Attempt) -> list[str]:
    """One numbered line for each of the solver's moves, with the defender's answer to it."""
    lines: list[str] = []
    for seat, group in groupby(enumerate(attempt.plies), lambda each: each[1].seat):
        plies = list(group)
        if seat == DEFENDER:
            lines[-1] += " · 🤖 " + ", ".join(_told(ply) for _index, ply in plies)
            continue
        for index, ply in plies:
            lines.append(f"`{len(lines) + 1}` **{_told(ply)}**" + " ❌" * (index == attempt.mistake))
    return lines


def _told(ply: Ply) -> str:
    move = ply.move
    if move.card:
        return card_name(move.card) + (f" → {color_name(move.color)}" if move.color else "")
    return _("Pass") if move == PASS else f"{_('Draw')} ({card_name(ply.result.hands[ply.seat][-1])})"


def _footer(sitting: Sitting, company: Company | None) -> list[Part]:
    earlier = (sitting.day - timedelta(back) for back in range(1, _DAYS_OFFERED + 1))
    days = {day.isoformat(): _day_name(day) for day in earlier}
    if company is None:
        lines = [_("Practice does not count toward your streak.")]
        days = {sitting.today.isoformat(): _("Today's puzzle")} | days
    else:
        lines = [streak_line(company.streak) if company.streak.solved else "", _solvers(company.solvers)]
        if sitting.is_over:
            lines.append(_("The next puzzle comes {when}.").format(when=countdown(company.next_at)))
    menu = select(ChooseDay(), _("Practice an earlier day"), days)
    return [text(*map(small, lines)), menu] if any(lines) else [menu]


def _solvers(solvers: Solvers) -> str:
    if not solvers.total:
        return ""
    names = [f"{plain(name)} ({tries}/{TRIES})" for name, tries in solvers.first]
    more = f" +{solvers.total - len(names)}" if solvers.total > len(names) else ""
    return _("Solved here today: {names}").format(names=", ".join(names) + more)


def _step(sitting: Sitting, label: str, step: Literal["retry", "pile", "share"], style: Style = Style.GRAY) -> Part:
    return button(label, PuzzleStep(sitting.day, sitting.stamp, step), style)


def _back(sitting: Sitting) -> Part:
    return button(_("Back"), OpenPuzzle(sitting.day))
