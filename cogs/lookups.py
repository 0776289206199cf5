"""`/likeness`, `/best` and `/winner`, and `/menu`, which offers them as forms."""

from collections.abc import Callable, Mapping

from discord import Interaction, app_commands

from cogs.base import Cog, Services, anywhere
from cogs.input.drafts import Drafts
from cogs.screens import lookups, menu
from cogs.screens.markup import quoted
from cogs.screens.menu import ExitMenu, FixForm, OpenForm, SubmitForm
from cogs.screens.parts import Screen, note
from cogs.transport.reply import Reply
from cogs.transport.router import on_click
from game.i18n import N_, _
from game.likeness.cards import Cards, parse_cards
from game.likeness.scoring import LOOKUP_LIMIT, judge
from game.refusal import Refusal

_CARDS = N_("Cards, such as DA H5 S10")
_GOLDEN = N_("The golden sequence to compare with")
_PLAYERS = {f"player{number}": number for number in range(1, 11)}


class _InField(Refusal):
    """A refusal that says which sequence it is about."""

    def __init__(self, label: str, refusal: Refusal) -> None:
        super().__init__(refusal.reason, **refusal.facts)
        self.label = label

    def explain(self, quote: Callable[[str], str] = str) -> str:
        return f"**{self.label}:** {super().explain(quote)}"


def _read(label: str, text: str, limit: int | None = LOOKUP_LIMIT) -> Cards:
    try:
        return parse_cards(text, limit)
    except Refusal as refusal:
        raise _InField(label, refusal) from None


def _likeness(typed: Mapping[str, str]) -> Screen:
    return lookups.likeness(_read(_("First sequence"), typed["first"]), _read(_("Second sequence"), typed["second"]))


def _best(typed: Mapping[str, str]) -> Screen:
    return lookups.best(_read(_("Sequence"), typed["sequence"]), _read(_("Golden sequence"), typed["golden"]))


def _winner(typed: Mapping[str, str]) -> Screen:
    golden = _read(_("Golden sequence"), typed["golden"])
    players = {n: _read(lookups.player_name(n), typed[key], None) for key, n in _PLAYERS.items() if key in typed}
    return lookups.winner(judge(players, golden))


_LOOKUPS = {"likeness": _likeness, "best": _best, "winner": _winner}


class Lookups(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._drafts = Drafts()

    @anywhere
    @app_commands.command(description=N_("Score how alike two sequences of playing cards are"))
    @app_commands.describe(first=_CARDS, second=_CARDS)
    async def likeness(self, interaction: Interaction, first: str, second: str) -> None:
        await Reply.to(interaction).public(_likeness({"first": first, "second": second}))

    @anywhere
    @app_commands.command(description=N_("Find the run of a sequence that is most like a golden one"))
    @app_commands.describe(sequence=_CARDS, golden=_GOLDEN)
    async def best(self, interaction: Interaction, sequence: str, golden: str) -> None:
        await Reply.to(interaction).public(_best({"sequence": sequence, "golden": golden}))

    @anywhere
    @app_commands.command(description=N_("Judge whose cards come closest to a golden sequence"))
    @app_commands.describe(golden=_GOLDEN, **dict.fromkeys(_PLAYERS, _CARDS))
    async def winner(
        self,
        interaction: Interaction,
        golden: str,
        player1: str,
        player2: str,
        player3: str | None = None,
        player4: str | None = None,
        player5: str | None = None,
        player6: str | None = None,
        player7: str | None = None,
        player8: str | None = None,
        player9: str | None = None,
        player10: str | None = None,
    ) -> None:
        await Reply.to(interaction).public(_winner(dict(iter(interaction.namespace))))

    @anywhere
    @app_commands.command(name="menu", description=N_("Look up likeness scores with forms"))
    async def open_menu(self, interaction: Interaction) -> None:
        await Reply.to(interaction).private(menu.menu())

    @on_click
    async def open_form(self, reply: Reply, route: OpenForm | FixForm) -> None:
        await reply.open_form(menu.lookup_form(route.choice, self._drafts.get((reply.person.id, route.choice))))

    @on_click
    async def submit_form(self, reply: Reply, route: SubmitForm) -> None:
        key = reply.person.id, route.choice
        try:
            screen = menu.menu(_LOOKUPS[route.choice](reply.fields))
            self._drafts.drop(key)
        except Refusal as refusal:
            screen = menu.mistake(route.choice, refusal.explain(quoted))
            self._drafts.keep(key, reply.fields)
        await reply.update(screen)

    @on_click
    async def exit_menu(self, reply: Reply, route: ExitMenu) -> None:
        await reply.update(note(_("Goodbye!")))
