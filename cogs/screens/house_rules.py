"""House rules in words, and the menus that change them. A menu's values are text for `read_setup`."""

from collections.abc import Callable, Sequence
from functools import partial

from cogs.screens.parts import Part, Screen, rule, select, small, text
from cogs.screens.route import Route, TableRoute
from game.i18n import N_, _, ngettext
from game.tables.setup import Setup
from game.uno.house import HAND_SIZES, OFFICIAL, PRESETS

_PRESETS = {"official": N_("Official rules"), "match": N_("Official match"), "party": N_("Party rules")}
_STACKING = {
    "off": (N_("No stacking"), ""),
    "same": (N_("Stacking: same card"), N_("Pass a debt on with +2 on +2, or +4 on +4. It adds up.")),
    "rising": (N_("Stacking: rising"), N_("Pass a debt on with +2 on +2, or +4 on either. It adds up.")),
    "any": (N_("Stacking: any"), N_("As rising, and a +2 of the named color also answers a +4.")),
}
# Each switch: its key, the value that departs from the official game, its name and its meaning.
_SWITCHES = (
    ("jump_in", True, N_("Jump-in"), N_("Play the very card that is on top, even out of turn.")),
    ("seven_zero", True, N_("Seven-zero"), N_("A 7 swaps hands with a player you choose. A 0 passes all hands on.")),
    ("draw_until_playable", True, N_("Draw until playable"), N_("A draw goes on until a card fits.")),
    ("forced_play", True, N_("Forced play"), N_("If a card fits, you must play.")),
    ("challenge", False, N_("No challenges"), N_("A Wild Draw Four cannot be challenged.")),
    ("uno_calls", False, N_("Automatic UNO"), N_("UNO is called for you, and nobody can be caught.")),
    ("latecomers", True, N_("Latecomers welcome"), N_("Anyone may join a game in progress, with a fresh hand.")),
)
_TARGETS = (100, 200, 300, 500, 1000)
_CLOCKS = (15, 30, 60, 120, 300, 900, 3600, 6 * 3600, 24 * 3600)


class ChangeRules(TableRoute, frozen=True, tag="setup"):
    menu: str


def summary(setup: Setup) -> str:
    """One line for the lobby."""
    names = [name for name, _meaning in _departures(setup)] or [_("Official rules")]
    return " · ".join([*names, _clock(setup.options.clock)])


def explanation(setup: Setup) -> Part:
    departures = [f"- **{name}**. {meaning}" for name, meaning in _departures(setup)]
    return text(
        f"### {_('Rules')}",
        _(
            "Match the top card's color or face, or play a wild. Otherwise draw one card, and play it if it fits. "
            "Call UNO as you go down to one card: if you are caught first, you draw 2. The first player out wins."
        ),
        *(departures or [f"- **{_('Official rules')}**. {_('No house rule is in force.')}"]),
        f"- **{_clock(setup.options.clock)}**. {_('Three time-outs in a row remove a player.')}",
    )


def panel(setup: Setup, table_id: str) -> Screen:
    """The rules with their menus, for the host."""
    return Screen(
        [
            explanation(setup),
            rule(),
            text(small(_("Changes apply at once."))),
            *menus(setup, partial(ChangeRules, table_id)),
        ]
    )


def menus(setup: Setup, route: Callable[[str], Route]) -> list[Part]:
    """`route` gives a menu's id from its name."""
    rules, clock = setup.rules, setup.options.clock
    presets = {key: _(name) for key, name in _PRESETS.items()}
    stacking = {f"stacking={key}": _(name) for key, (name, _meaning) in _STACKING.items()}
    switches = {f"{key}={value}": _(name) for key, value, name, _meaning in _SWITCHES}
    switched = [f"{key}={_value(setup, key)}" for key, *_rest in _SWITCHES]
    lengths = {"target=0, no play_on": _("One round"), "play_on": _("Play on for places")}
    lengths |= {f"target={target}": _match(target) for target in sorted({*_TARGETS, rules.target} - {0})}
    length = "play_on" if rules.play_on else f"target={rules.target}" if rules.target else "target=0, no play_on"
    sizes = {f"hand_size={size}": _hand_size(size) for size in HAND_SIZES}
    clocks = {f"clock={seconds}": _clock(seconds) for seconds in sorted({*_CLOCKS, clock})}
    return [
        select(route("preset"), _("Choose a preset"), presets, [k for k in PRESETS if PRESETS[k] == rules]),
        select(route("stacking"), _("No stacking"), stacking, [f"stacking={rules.stacking}"]),
        select(route("switches"), _("Add house rules"), switches, switched, many=True),
        select(route("length"), _("One round"), lengths, [length]),
        select(route("hand"), _hand_size(rules.hand_size), sizes, [f"hand_size={rules.hand_size}"]),
        select(route("clock"), _clock(clock), clocks, [f"clock={clock}"]),
    ]


def chosen_in(menu: str, values: Sequence[str]) -> str:
    """A menu's answer as text for `read_setup`. A switch that is not ticked is off."""
    unticked = [f"{key}={not value}" for key, value, *_rest in _SWITCHES] if menu == "switches" else []
    return ", ".join([*unticked, *values])


def _value(setup: Setup, key: str) -> object:
    return getattr(setup.rules if hasattr(setup.rules, key) else setup.options, key)


def _departures(setup: Setup) -> list[tuple[str, str]]:
    """The name and meaning of each rule that differs from one round of the official game."""
    rules = setup.rules
    found = [(_(name), _(meaning)) for key, value, name, meaning in _SWITCHES if _value(setup, key) == value]
    if rules.stacking != "off":
        name, meaning = _STACKING[rules.stacking]
        found.insert(0, (_(name), _(meaning)))
    if rules.hand_size != OFFICIAL.hand_size:
        found.append((_hand_size(rules.hand_size), _("The official deal is 7.")))
    if rules.target:
        found.append((_match(rules.target), _("Each round's winner scores the cards left in the other hands.")))
    if rules.play_on:
        found.append((_("Play on for places"), _("The round goes on until everyone has a place.")))
    return found


def _match(target: int) -> str:
    return ngettext("Match to {count} point", "Match to {count} points", target).format(count=target)


def _hand_size(size: int) -> str:
    return ngettext("{count} card each", "{count} cards each", size).format(count=size)


def _clock(seconds: int) -> str:
    if seconds % 3600 == 0:
        count = seconds // 3600
        return ngettext("{count} hour a turn", "{count} hours a turn", count).format(count=count)
    if seconds % 60 == 0:
        count = seconds // 60
        return ngettext("{count} minute a turn", "{count} minutes a turn", count).format(count=count)
    return ngettext("{count} second a turn", "{count} seconds a turn", seconds).format(count=seconds)
