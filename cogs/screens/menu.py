"""The private menu of look-ups, and its forms."""

from collections.abc import Mapping
from typing import Literal

from cogs.screens.carnival import EXAMPLE
from cogs.screens.lookups import player_name
from cogs.screens.parts import Field, Part, Screen, Style, button, form, rows, rule, text
from cogs.screens.route import Route
from game.i18n import N_, _

Lookup = Literal["likeness", "best", "winner"]

_CHOICES: dict[Lookup, str] = {"likeness": N_("Likeness"), "best": N_("Best likeness"), "winner": N_("Winner of three")}


class OpenForm(Route, frozen=True, tag="menu"):
    choice: Lookup


class FixForm(Route, frozen=True, tag="fix"):
    choice: Lookup


class SubmitForm(Route, frozen=True, tag="lookup"):
    choice: Lookup


class ExitMenu(Route, frozen=True, tag="exit"):
    pass


def menu(result: Screen | None = None) -> Screen:
    """The four choices, under the result of the last one."""
    buttons = [button(_(name), OpenForm(choice), Style.BLUE) for choice, name in _CHOICES.items()]
    parts = [text(f"**{_('What would you like to look up?')}**"), *rows([*buttons, button(_("Exit"), ExitMenu())], 2)]
    return result._replace(parts=[*result.parts, rule(), *parts]) if result else Screen(parts)


def mistake(choice: Lookup, problem: str) -> Screen:
    return menu(Screen([text(f"⚠️ {problem}"), *rows([button(_("Fix it"), FixForm(choice), Style.GREEN)])]))


def lookup_form(choice: Lookup, typed: Mapping[str, str]) -> Part:
    labels = {
        "likeness": {"first": _("First sequence"), "second": _("Second sequence")},
        "best": {"sequence": _("Sequence"), "golden": _("Golden sequence")},
        "winner": {**{f"player{n}": player_name(n) for n in (1, 2, 3)}, "golden": _("Golden sequence")},
    }[choice]
    fields = [Field(key, label, typed.get(key, "")) for key, label in labels.items()]
    return form(SubmitForm(choice), _(_CHOICES[choice]), fields, EXAMPLE)
