"""The public board of classic UNO: its lobby, a round in play, and the results."""

from cogs.screens import house_rules, seats
from cogs.screens.icons import Icons, accent_of
from cogs.screens.markup import countdown
from cogs.screens.parts import GOLD, Part, Screen, Style, beside, button, rows, rule, select, small, text
from cogs.screens.route import TableRoute
from cogs.screens.seats import count_cards, name_of
from game.i18n import _, listed, ngettext
from game.interface import Stage
from game.tables.setup import Setup
from game.tables.table import TableView
from game.uno.cards import is_wild
from game.uno.game import UnoView
from game.uno.moves import CALL, CATCH, UnoMove
from game.uno.narration import card_name, color_name, tell_latest
from game.uno.view import RoundView

View = TableView[UnoView]

_MOVES_TOLD = 3
_PLACES_SHOWN = 12  # Those who came and went can outnumber the seats.


class MakeMove(TableRoute, frozen=True, tag="uno"):
    stamp: int | None  # None for a move that cannot become outdated, such as a call.
    move: UnoMove


class AddComputer(TableRoute, frozen=True, tag="computer"):
    seen: int  # How many computers were seated when the button was made.


class ChangeComputer(TableRoute, frozen=True, tag="level"):
    seen: int


class ShowRules(TableRoute, frozen=True, tag="rules"):
    pass


def board(view: View, icons: Icons) -> Screen:
    state = view.game.round
    if state is None:
        return _lobby(view)
    if view.stage is not Stage.PLAYING:
        return _results(view, state)
    buttons = [seats.hand_button(view)]
    if state.rules.uno_calls:
        buttons += [call_button(view), catch_button(view)]
    if view.options.latecomers:
        buttons.append(seats.join_button(view))
    parts = [
        beside(text(top_card(state, icons), *_turn(view, state)), icons.card(state.top).url, card_name(state.top)),
        rule(),
        text(*_players(view, state)),
        rule(),
        text(*latest_moves(view, state, _MOVES_TOLD)),
        *rows(buttons),
        text(small(_match_line(view)), _hash_line(view)),
    ]
    return Screen(parts, accent_of(state.color))


def call_button(view: View) -> Part:
    return button(_("UNO!"), MakeMove(view.id, None, CALL), Style.GREEN)


def catch_button(view: View) -> Part:
    return button(_("Catch"), MakeMove(view.id, None, CATCH), Style.RED)


def top_card(state: RoundView, icons: Icons) -> str:
    """A heading with the card to match and the color in force."""
    title = f"## {icons.card(state.top)} {card_name(state.top)}"
    if state.color and is_wild(state.top):
        return f"{title} → {icons.color(state.color)}\N{NO-BREAK SPACE}{color_name(state.color)}"
    return title


def latest_moves(view: View, state: RoundView, count: int) -> list[str]:
    return tell_latest(state.history, lambda seat: name_of(view.seats[seat]), count)


def outcome(view: View, state: RoundView) -> list[str]:
    """Who won the round, and the match if that is over too."""
    assert state.winner is not None
    winner = name_of(view.seats[state.winner])
    points = _points(state.points)
    if not state.rules.target:
        why = _("They score {points}.").format(points=points) if state.places else _("Everyone else left.")
        return [f"## 🏆 {_('{name} wins!').format(name=winner)}", why]
    round_won = _("{name} wins round {number} and scores {points}.").format(
        name=winner, number=view.game.number, points=points
    )
    if view.stage is Stage.BREAK:
        next_deal = _("The next round is dealt {when}.").format(when=countdown(view.deadline))
        return [f"### {round_won}", next_deal]
    reached = max(view.game.scores) >= state.rules.target
    champions = listed([name_of(view.seats[seat]) for seat, place in view.ranks.items() if place == 1])
    return [
        f"## 🏆 {_('{name} wins the match!').format(name=champions)}",
        round_won if reached else _("Everyone else left."),
    ]


def onward_button(view: View) -> Part:
    if view.stage is Stage.BREAK:
        return button(_("Next round"), seats.Begin(view.id), Style.GREEN)
    return seats.rematch_button(view.id)


def _lobby(view: View) -> Screen:
    computers = [seat for seat in view.seats if seat.level]
    parts = [
        text("## UNO", _("Join in! The host begins when everyone is here.")),
        rule(),
        text(seats.roster(view)),
        rule(),
        text(
            small(house_rules.summary(Setup(view.game.rules, view.options))),
            small(_("If nothing happens, this lobby closes {when}.").format(when=countdown(view.deadline))),
        ),
        *rows([seats.join_button(view), seats.leave_button(view), seats.begin_button(view)]),
        *rows(
            [
                button(_("Add computer"), AddComputer(view.id, len(computers))),
                button(_("Rules"), ShowRules(view.id)),
            ]
        ),
    ]
    if computers:
        name = seats.label_of(computers[-1])
        labels: dict[str, str] = {level: f"{name}: {_(label)}" for level, label in seats.LEVELS.items()}
        labels["remove"] = _("Remove {name}").format(name=name)
        parts.append(select(ChangeComputer(view.id, len(computers)), name, labels, [computers[-1].level or ""]))
    return Screen(parts)


def _turn(view: View, state: RoundView) -> list[str]:
    assert state.turn is not None
    name = name_of(view.seats[state.turn])
    lines = [_("**{name}** is on turn. It ends {when}.").format(name=name, when=countdown(view.deadline))]
    if state.color is None:
        lines.append(_("They name the color first."))
    if state.owed:
        lines.append("⚠️ " + _("They owe **{cards}**.").format(cards=count_cards(state.owed)))
    return lines


def _players(view: View, state: RoundView) -> list[str]:
    lines = []
    for number, seat in enumerate(view.seats):
        if number in state.places:
            place = state.places.index(number) + 1
            lines.append(f"{seats.MEDALS.get(place, '🏁')} {name_of(seat)} · {_('out')}")
        elif not seat.gone:
            facts = [name_of(seat), count_cards(state.sizes[number])]
            if state.rules.target:
                facts.append(_points(view.game.scores[number]))
            if number in state.called:
                facts.append(f"📣 {_('UNO!')}")
            line = " · ".join(facts)
            lines.append(f"▶️ **{line}**" if number == state.turn else f"▫️ {line}")
    direction = "⬇️ " + _("Play goes down the list") if state.direction == 1 else "⬆️ " + _("Play goes up the list")
    return [*lines, small(direction)]


def _results(view: View, state: RoundView) -> Screen:
    buttons = [onward_button(view)]
    if view.stage is Stage.BREAK and view.options.latecomers:
        buttons.append(seats.join_button(view))
    proof = _("Its seed, to check with `/uno replay`: `{seed}`").format(seed=view.game.seed)
    parts = [
        text(*outcome(view, state)),
        rule(),
        text(*_scoreboard(view, state)),
        rule(),
        text(*latest_moves(view, state, 1)),
        *rows(buttons),
        text(small(_match_line(view)), _hash_line(view), small(proof)),
    ]
    return Screen(parts, GOLD)


def _scoreboard(view: View, state: RoundView) -> list[str]:
    scores, rules = view.game.scores, state.rules
    sizes = dict(enumerate(state.sizes))  # Someone who joins between rounds has a seat, and no hand yet.
    order = sorted(range(len(view.seats)), key=lambda n: (view.ranks.get(n, 0), -scores[n], sizes.get(n, 0)))
    lines = []
    for number in order[:_PLACES_SHOWN]:
        seat, place = view.seats[number], view.ranks.get(number, 0)
        mark = seats.MEDALS.get(place, "▫️") if rules.target or rules.play_on or place == 1 else "▫️"
        if seat.gone and not (rules.play_on and number in state.places):
            mark, detail = "▫️", _("removed") if seat.removed else _("left")
        elif rules.target:
            detail = _points(scores[number])
        else:
            detail = count_cards(sizes[number]) if sizes[number] else _("out")
        lines.append(f"{mark} {name_of(seat)} · {detail}")
    return lines


def _points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def _match_line(view: View) -> str:
    target = view.game.rules.target
    line = _("Round {number} of a match to {points}").format(number=view.game.number, points=_points(target))
    return line if target else ""


def _hash_line(view: View) -> str:
    return small(_("Shuffle hash: `{hash}`").format(hash=view.game.seed_hash))
