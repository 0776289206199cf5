"""The carnival: a board that tells only who is ready, each player's private pick, and the reveal."""

from cogs.screens import lookups, seats
from cogs.screens.icons import Icons
from cogs.screens.markup import block, countdown
from cogs.screens.parts import GOLD, Field, Part, Screen, Style, button, form, rows, rule, select, small, text
from cogs.screens.route import TableRoute
from cogs.screens.seats import count_cards, name_of
from game.i18n import N_, _, listed, ngettext
from game.interface import PendingChoice
from game.likeness.cards import Card, spell
from game.likeness.carnival import GOLDEN_LENGTHS, HOST_SEAT, CarnivalView, PendingCard, PickVerb
from game.likeness.words import RANKS, SUITS
from game.tables.table import TableView

View = TableView[CarnivalView]

EXAMPLE = "DA H5 S10"
_OUTLINES = dict(zip(SUITS, "♤♡♢♧", strict=True))  # The filled symbols would turn into emojis.
_SUIT_NAMES = dict(zip(SUITS, (N_("Spades"), N_("Hearts"), N_("Diamonds"), N_("Clubs")), strict=True))


class ChooseRole(TableRoute, frozen=True, tag="golden"):
    pass


class ChooseSuit(TableRoute, frozen=True, tag="suit"):
    suit: str


class ChangePick(TableRoute, frozen=True, tag="pick"):
    stamp: int
    verb: PickVerb
    card: str | None


class OpenTypingForm(TableRoute, frozen=True, tag="type"):
    pass


class SubmitTyped(TableRoute, frozen=True, tag="typed"):
    pass


def board(view: View, icons: Icons) -> Screen:
    game = view.game
    if game.phase == "gathering":
        return _lobby(view)
    if game.phase == "revealed":
        return _reveal(view)
    if game.phase == "golden":
        task = _("**{name}** now picks the golden sequence, blind.").format(name=name_of(view.seats[HOST_SEAT]))
    else:
        task = _("Everyone picks from {fewest} to {most} cards, in secret.").format(fewest=game.fewest, most=game.most)
    players = [
        f"✅ {name_of(seat)} · {_('ready')}" if game.ready[number] else f"⏳ {name_of(seat)} · {_('picking')}"
        for number, seat in enumerate(view.seats)
        if not seat.gone and not (game.hosted and number == HOST_SEAT)
    ]
    buttons = [
        seats.hand_button(view),
        *[seats.join_button(view)] * (game.phase == "picking"),
        seats.leave_button(view),
    ]
    return Screen(
        [text(_title(), task, _time_left(view)), text(*players, small(_golden_source(view))), *rows(buttons)], GOLD
    )


def hand(view: View, icons: Icons, choice: PendingChoice | None) -> Screen:
    game, pick = view.game, view.game.pick
    assert pick
    cards = block(spell(pick.cards)) if pick.cards else ""
    if game.phase == "revealed":
        return Screen([text(f"### {_verdict(view)}", _("The board shows everyone's cards."))], GOLD)
    if pick.locked:
        status = _("Locked in. Now wait for the reveal.") if pick.cards else _("You picked nothing in time.")
        return Screen([text(status, cards)], GOLD)
    if not game.may_pick:
        return Screen([text(_("You pick the golden sequence here, once the players have locked in."))], GOLD)
    task = _("Pick the golden sequence") if game.phase == "golden" else _("Pick your cards")
    limits = _("From {fewest} to {most}, in order: a suit, then a rank.").format(fewest=game.fewest, most=game.most)
    suit = choice.suit if isinstance(choice, PendingCard) else pick.cards[-1].suit if pick.cards else SUITS[0]
    parts = [text(f"### {task}", cards, f"{limits} {_time_left(view)}"), *_keyboard(view, suit), *_controls(view)]
    return Screen(parts, GOLD)


def typing_form(view: View, draft: str) -> Part:
    """`draft` is what the player last typed, if it was refused."""
    typed = draft or spell(view.game.pick.cards if view.game.pick else ())
    return form(SubmitTyped(view.id), _("Pick your cards"), [Field("cards", _("Your cards"), typed)], EXAMPLE)


def _title() -> str:
    return "## 🎪 " + _("Can You Pick 'em Right?")


def _golden_source(view: View) -> str:
    host = view.seats[HOST_SEAT]
    if view.game.hosted and not host.gone:
        return _("{name} picks the golden sequence.").format(name=name_of(host))
    return _("The bot draws the golden sequence.")


def _time_left(view: View) -> str:
    return _("Time runs out {when}.").format(when=countdown(view.deadline))


def _lobby(view: View) -> Screen:
    game = view.game
    name = seats.label_of(view.seats[HOST_SEAT])
    roles = {str(n): _("The bot draws {cards}").format(cards=count_cards(n)) for n in GOLDEN_LENGTHS}
    roles["host"] = _("{name}, instead of playing").format(name=name)
    enough = len(view.seats) >= view.capacity[0]
    fate = (
        _("If nothing happens, the round begins {when}.")
        if enough
        else _("If nothing happens, this lobby closes {when}.")
    )
    parts = [
        text(_title(), _("Pick cards in secret. Whoever comes closest to the golden sequence wins.")),
        rule(),
        text(seats.roster(view)),
        rule(),
        text(f"**{_('Who chooses the golden sequence?')}**"),
        select(ChooseRole(view.id), _("Golden sequence"), roles, ["host" if game.hosted else str(game.length)]),
        *rows([seats.join_button(view), seats.leave_button(view), seats.begin_button(view)]),
        text(small(fate.format(when=countdown(view.deadline)))),
    ]
    return Screen(parts, GOLD)


def _keyboard(view: View, suit: str) -> list[Part]:
    assert view.game.pick
    full = len(view.game.pick.cards) >= view.game.most
    suits = [
        button(f"{_OUTLINES[each]} {_(name)}", ChooseSuit(view.id, each), Style.BLUE if each == suit else Style.GRAY)
        for each, name in _SUIT_NAMES.items()
    ]
    cards = [Card(suit, rank) for rank in RANKS]
    ranks = [button(card.pip + _OUTLINES[suit], _pick(view, "add", card.code), disabled=full) for card in cards]
    return [*rows(suits, 2), *rows(ranks, 4), rule()]


def _controls(view: View) -> list[Part]:
    assert view.game.pick
    count = len(view.game.pick.cards)
    return rows(
        [
            button(_("Type"), OpenTypingForm(view.id)),
            button(_("Random"), _pick(view, "random")),
            button(_("Undo"), _pick(view, "undo"), disabled=not count),
            button(_("Lock in"), _pick(view, "lock"), Style.GREEN, disabled=count < view.game.fewest),
        ],
        3,
    )


def _pick(view: View, verb: PickVerb, card: str | None = None) -> ChangePick:
    return ChangePick(view.id, view.stamp, verb, card)


def _verdict(view: View) -> str:
    contest = view.game.contest
    if contest is None:
        return _("Nobody picked any cards.")
    winners = [name_of(view.seats[view.game.entrants[number - 1]]) for number in contest.winners]
    if not winners or len(contest.runs) == len(winners) > 1:
        return contest.verdict
    text_for = ngettext(
        "Congratulations {names}! You have won!", "Congratulations {names}! You have won!", len(winners)
    )
    return text_for.format(names=listed(winners))


def _reveal(view: View) -> Screen:
    again = rows([seats.rematch_button(view.id)])
    if view.game.contest is None:
        return Screen([text(_title(), _verdict(view)), *again])
    names = {number: f"{number}) {name_of(view.seats[seat])}" for number, seat in enumerate(view.game.entrants, 1)}
    return lookups.contest_screen(view.game.contest, _verdict(view), names, *again)
