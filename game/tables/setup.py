"""What a host chooses for a classic table, and reading it from words such as `party, no challenge, clock 2m`."""

import re
from collections import deque
from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from game.i18n import N_
from game.refusal import Reason, Refusal
from game.tables.table import Options
from game.uno.house import HAND_SIZES, OFFICIAL, PRESETS, Rules, Stacking

CLOCKS = range(15, 24 * 3600 + 1)
TARGETS = range(10_001)

_KEYS = {key.replace("_", ""): key for key in (*Rules.__struct_fields__, *Options.__struct_fields__, *PRESETS)}
_KEYS |= {"70": "seven_zero", "07": "seven_zero", "stack": "stacking", "challenges": "challenge", "timer": "clock"}
_TRUTHS = {"on": True, "true": True, "yes": True, "1": True, "off": False, "false": False, "0": False}
_UNITS = {
    unit: seconds
    for units, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
    )
    for unit in units.split()
}
_NO_AS_VALUE = re.compile(r"[=:]\s*no\b|\bno\s*(?=$|[,;])")  # `challenge=no`, as against `no challenge`.
_WORD = re.compile(r"(?<!\w)-\d+|\d+(?:\.\d+)?|[^\W\d_]+|[,;]")


class Why(Reason):
    UNKNOWN = N_(
        "{text} is not a rule. Use a preset (`official`, `match`, `party`) or rules such as "
        "`stacking=same, jump_in, no challenge, clock=2m`, or choose them in the lobby under Rules."
    )
    HAND_SIZE = N_("`hand_size` takes a number from 3 to 10.")
    TARGET = N_("`target` takes a number of points up to 10000, or 0 for a single round.")
    CLOCK = N_("`clock` takes a time from `15s` to `24h`, such as `90s` or `5m`.")
    BOTH_LENGTHS = N_("`play_on` is for a single round, so it cannot go with a `target`. Choose one.")


class Setup(Struct, frozen=True):
    rules: Rules = OFFICIAL
    options: Options = Options()


def read_setup(text: str, base: Setup) -> Setup:
    """Change `base` as `text` says. Presets replace its house rules, and named rules go on top of them."""
    words = deque(_WORD.findall(_NO_AS_VALUE.sub(" off", text.casefold())))
    presets: list[Rules] = []
    chosen: dict[str, Any] = {}
    while words:
        if words[0] in (",", ";", "and", "with"):
            words.popleft()
            continue
        wanted = words[0] not in ("no", "without")
        if not wanted:
            words.popleft()
        key = _take_key(words)
        if key in PRESETS and wanted:
            presets.append(PRESETS[key])
        else:
            chosen[key] = _take_value(key, words, wanted)
    options = {key: chosen.pop(key) for key in Options.__struct_fields__ if key in chosen}
    for preset in presets:
        chosen = msgspec.to_builtins(preset) | chosen
    if chosen.get("play_on") and chosen.get("target"):
        raise Refusal(Why.BOTH_LENGTHS)
    if chosen.get("play_on") or chosen.get("target"):
        chosen = {"play_on": False, "target": 0} | chosen
    return Setup(Rules(**asdict(OFFICIAL if presets else base.rules) | chosen), replace(base.options, **options))


def _take_key(words: deque[str]) -> str:
    """Take a key of up to three words, so that `jump in`, `jump-in` and `jump_in` are the same."""
    for length in (3, 2, 1):
        if len(words) >= length and (key := _KEYS.get("".join(words[i] for i in range(length)))):
            for _ in range(length):
                words.popleft()
            return key
    raise Refusal(Why.UNKNOWN, text=words[0] if words else "no")


def _take_value(key: str, words: deque[str], wanted: bool) -> object:
    if key in PRESETS:
        raise Refusal(Why.UNKNOWN, text=f"no {key}")
    if key == "clock":
        return _take_number(words, CLOCKS, Why.CLOCK, _UNITS)
    if key == "hand_size":
        return _take_number(words, HAND_SIZES, Why.HAND_SIZE, {})
    if key == "target":
        return _take_number(words, TARGETS, Why.TARGET, {}) if wanted else 0
    if wanted and key == "stacking" and words and words[0] in get_args(Stacking):
        return words.popleft()
    if wanted and words and words[0] in _TRUTHS:
        wanted = _TRUTHS[words.popleft()]
    return ("same" if wanted else "off") if key == "stacking" else wanted


def _take_number(words: deque[str], allowed: range, reason: Why, units: dict[str, int]) -> int:
    if not words or not words[0][-1].isdecimal():
        raise Refusal(reason)
    number = float(words.popleft())
    if words and words[0] in units:
        number *= units[words.popleft()]
    if not number.is_integer() or int(number) not in allowed:
        raise Refusal(reason)
    return int(number)
