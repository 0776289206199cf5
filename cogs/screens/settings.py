"""A server's defaults."""

from babel import Locale

from cogs.screens import house_rules
from cogs.screens.parts import Screen, rule, select, small, text
from game.i18n import LANGUAGES, _
from game.tables.servers import ServerSettings

AUTOMATIC = "auto"


def settings(current: ServerSettings) -> Screen:
    languages = {AUTOMATIC: _("The language of the server")}
    languages |= {code: str(Locale.parse(code).display_name) for code in LANGUAGES}
    return Screen(
        [
            text(f"## {_('Server settings')}", small(_("Changes apply at once."))),
            text(f"**{_('New UNO tables start with')}**", house_rules.summary(current.setup)),
            *house_rules.menus(current.setup, "defaults"),
            rule(),
            text(f"**{_('Boards are shown in')}**"),
            select("language", languages[AUTOMATIC], languages, [current.language or AUTOMATIC]),
        ]
    )
