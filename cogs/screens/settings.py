"""A server's defaults."""

from babel import Locale

from cogs.screens import house_rules
from cogs.screens.parts import Screen, rule, select, small, text
from cogs.screens.route import Route
from game.i18n import LANGUAGES, _
from game.tables.servers import ServerSettings

AUTOMATIC = "auto"


class ChangeDefaults(Route, frozen=True, tag="defaults"):
    menu: str


class ChangeLanguage(Route, frozen=True, tag="language"):
    pass


def settings(current: ServerSettings) -> Screen:
    languages = {AUTOMATIC: _("The language of the server")}
    languages |= {code: str(Locale.parse(code).display_name) for code in LANGUAGES}
    return Screen(
        [
            text(f"## {_('Server settings')}", small(_("Changes apply at once."))),
            text(f"**{_('New UNO tables start with')}**", house_rules.summary(current.setup)),
            *house_rules.menus(current.setup, ChangeDefaults),
            rule(),
            text(f"**{_('Boards are shown in')}**"),
            select(ChangeLanguage(), languages[AUTOMATIC], languages, [current.language or AUTOMATIC]),
        ]
    )
