"""A player's private hand in classic UNO. Off turn it shows nothing that the others' moves would outdate."""

from itertools import groupby

from cogs.screens import uno_board
from cogs.screens.icons import Icons, accent_of
from cogs.screens.markup import countdown
from cogs.screens.parts import GOLD, Part, Screen, Style, button, rows, rule, small, text
from cogs.screens.seats import ShowHand, count_cards, label_of, name_of
from cogs.screens.uno_board import MakeMove, View
from game.i18n import _
from game.interface import PendingChoice, Stage
from game.uno.cards import Card, Cards, color_of, is_wild
from game.uno.moves import PendingPlay, UnoMove
from game.uno.narration import card_name, color_name, face_name
from game.uno.view import RoundView

_MOST_DRAWN = 30  # A longer hand is told in words alone, to stay within a message's 4000 characters.


def hand(view: View, icons: Icons, choice: PendingChoice | None) -> Screen:
    state = view.game.round
    assert state
    if view.stage is not Stage.PLAYING:
        parts = [text(*uno_board.outcome(view, state)), *_shown(view, state, icons)]
        return Screen([*parts, *rows([uno_board.onward_button(view)])], GOLD)
    if not state.hand:
        return Screen([text(_("You are out, in place {place}. Well played!").format(place=_place(state)))], GOLD)
    cards = [*_shown(view, state, icons), _cards(state.hand, icons)]
    if isinstance(choice, PendingPlay) and (card := choice.card) in state.playable:
        return Screen([*cards, rule(), *_picker(view, state, icons, card)], accent_of(state.color))
    if state.on_turn:
        parts = [_situation(view, state, icons), rule(), *cards, *_choices(view, state, icons)]
        return Screen([*parts, *rows(_actions(view, state))], accent_of(state.color))
    status = f"⚡ **{_('You can jump in!')}**" if state.playable else small(_("This updates when your turn comes."))
    call = [uno_board.call_button(view)] if "call" in state.allowed else []
    return Screen([*cards, text(status), *rows([*_plays(view, state, icons), *call])])


def _place(state: RoundView) -> int:
    return state.places.index(state.seat) + 1


def _move(view: View, move: UnoMove) -> MakeMove:
    return MakeMove(view.id, view.stamp, move)


def _situation(view: View, state: RoundView, icons: Icons) -> Part:
    counts = [f"{name_of(view.seats[n])} (**{state.sizes[n]}**)" for n in state.order_of_play]
    return text(
        uno_board.top_card(state, icons),
        _("**Your turn!** It ends {when}.").format(when=countdown(view.deadline)),
        _("Next: {players}").format(players=" → ".join(counts)),
        *map(small, uno_board.latest_moves(view, state, 1)),
    )


def _cards(cards: Cards, icons: Icons) -> Part:
    drawn = icons.uploaded and len(cards) <= _MOST_DRAWN
    return text(
        f"**{_('Your hand')}** · {count_cards(len(cards))}",
        f"# {' '.join(str(icons.card(card)) for card in cards)}" if drawn else "",
        *_by_color(cards, icons),
    )


def _by_color(cards: Cards, icons: Icons) -> list[str]:
    lines = []
    for color, group in groupby(cards, color_of):
        title = f"{icons.color(color)} **{color_name(color)}**" if color else str(icons.color(None))
        lines.append(f"{title} {', '.join(map(face_name, group))}")
    return lines


def _shown(view: View, state: RoundView, icons: Icons) -> list[Part]:
    if not state.shown:
        return []
    title = _("Your challenge showed that {name} held:").format(name=name_of(view.seats[state.shown.owner]))
    return [text(f"🔍 {title}", *_by_color(state.edition.in_order(state.shown.hand), icons)), rule()]


def _choices(view: View, state: RoundView, icons: Icons) -> list[Part]:
    """What the player on turn is asked, and the buttons that answer it."""
    if state.color is None:
        return [
            text(f"**{_('Name the color to start with.')}**"),
            *rows(_colors(view, icons, [move for move in state.moves if move.verb == "color"]), 2),
        ]
    if state.owed:
        prompt = "⚠️ " + _("You owe **{cards}**.").format(cards=count_cards(state.owed))
        if state.disputed:
            advice = _("Challenge if you think they held a card of this color: **{color}**. If not, you draw 2 more.")
            prompt += " " + advice.format(color=color_name(state.disputed))
    elif state.drawn:
        prompt = _("You drew **{card}**, and it fits.").format(card=card_name(state.drawn))
    else:
        prompt = "" if state.playable else _("Nothing fits, so draw.")
    return [*([text(prompt)] if prompt else []), *rows(_plays(view, state, icons))]


def _plays(view: View, state: RoundView, icons: Icons) -> list[Part]:
    return [
        button(card_name(card), _move(view, UnoMove("play", card)), emoji=icons.card(card).emoji)
        for card in state.playable
    ]


def _actions(view: View, state: RoundView) -> list[Part]:
    draw = _("Draw {count}").format(count=state.owed) if state.owed else _("Draw")
    buttons = {
        "draw": button(draw, _move(view, UnoMove("draw")), Style.BLUE),
        "pass": button(_("Pass"), _move(view, UnoMove("pass")), Style.BLUE),
        "challenge": button(_("Challenge"), _move(view, UnoMove("challenge")), Style.RED),
        "call": uno_board.call_button(view),
        "catch": uno_board.catch_button(view),
    }
    return [part for verb, part in buttons.items() if verb in state.allowed]


def _colors(view: View, icons: Icons, moves: list[UnoMove]) -> list[Part]:
    return [button(color_name(m.color), _move(view, m), emoji=icons.color(m.color).emoji) for m in moves if m.color]


def _picker(view: View, state: RoundView, icons: Icons, card: Card) -> list[Part]:
    """The second half of a move: a wild's color, or the player whose hand a 7 takes."""
    if is_wild(card):
        question, answers = _("Which color for your {card}?"), rows(_colors(view, icons, state.plays_of(card)), 2)
    else:
        swaps = {move.target: move for move in state.plays_of(card) if move.target is not None}
        players = [
            button(f"{label_of(view.seats[n])} · {count_cards(state.sizes[n])}", _move(view, move))
            for n, move in swaps.items()
        ]
        question, answers = _("Whose hand do you take with your {card}?"), rows(players)
    title = f"### {icons.card(card)} {question.format(card=card_name(card))}"
    return [text(title), *answers, *rows([button(_("Back"), ShowHand(view.id))])]
