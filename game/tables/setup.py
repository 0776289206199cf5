"""What a host chooses for a classic table, and reading it from words such as `party, no challenge, clock 2m`."""

import re
from collections import deque
from decimal import Decimal
from fractions import Fraction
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
_KEYS |= {"stack": "stacking", "challenges": "challenge", "forceplay": "forced_play", "timer": "clock"}
_TRUTHS = {"on": True, "true": True, "yes": True, "1": True, "off": False, "false": False, "0": False}
_NEGATIONS = ("no", "without", "-", "!")
_UNITS = {
    unit: seconds
    for units, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 24 * 3600),
    )
    for unit in units.split()
}
# `challenge=no` and `challenge no`, as against `no challenge`.
_NO_AS_VALUE = re.compile(r"[=:]\s*no\b|(?<=\w)\s+no\s*(?=$|[,;])")
_SEVEN_ZERO = re.compile(r"\b(?:7[-/]0|0[-/]7)\b")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
# A number, a word, a negating sign, or any other mark that is not mere punctuation and so must not pass unread.
_WORD = re.compile(r"""(?<!\w)-\d+|\d+(?:\.\d+)?|[^\W\d_]+|(?<!\w)[-!](?=[^\W\d_])|[^\w\s=:.!+&/|`'"‘’“”(){}\[\]–—-]""")


class SetupReason(Reason):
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
    words = _words(text)
    presets: list[Rules] = []
    chosen: dict[str, Any] = {}
    while words:
        if words[0] in (",", ";", "and", "with"):
            words.popleft()
            continue
        wanted = words[0] not in _NEGATIONS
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
        raise Refusal(SetupReason.BOTH_LENGTHS)
    if chosen.get("play_on") or chosen.get("target"):
        chosen = {"play_on": False, "target": 0} | chosen
    return Setup(Rules(**asdict(OFFICIAL if presets else base.rules) | chosen), replace(base.options, **options))


def _words(text: str) -> deque[str]:
    text = _NO_AS_VALUE.sub(" off", text.casefold())
    return deque(_WORD.findall(_SEVEN_ZERO.sub("seven zero", _THOUSANDS.sub("", text))))


def _take_key(words: deque[str]) -> str:
    """Take a key of up to three words, so that `jump in`, `jump-in` and `jump_in` are the same."""
    for length in (3, 2, 1):
        if len(words) >= length and (key := _KEYS.get("".join(words[i] for i in range(length)))):
            for _ in range(length):
                words.popleft()
            return key
    raise Refusal(SetupReason.UNKNOWN, text=words[0] if words else "no")


def _take_value(key: str, words: deque[str], wanted: bool) -> object:
    if key in PRESETS:
        raise Refusal(SetupReason.UNKNOWN, text=f"no {key}")
    if key == "clock":
        return _within(_take_seconds(words) if wanted else None, CLOCKS, SetupReason.CLOCK)
    if key == "hand_size":
        return _within(_take_number(words) if wanted else None, HAND_SIZES, SetupReason.HAND_SIZE)
    if key == "target":
        if wanted and words and words[0] == "off":
            wanted = _TRUTHS[words.popleft()]
        return _within(_take_number(words), TARGETS, SetupReason.TARGET) if wanted else 0
    if wanted and key == "stacking" and words and words[0] in get_args(Stacking):
        return words.popleft()
    if wanted and words and words[0] in _TRUTHS:
        wanted = _TRUTHS[words.popleft()]
    return ("same" if wanted else "off") if key == "stacking" else wanted


def _take_number(words: deque[str]) -> Fraction | None:
    return Fraction(Decimal(words.popleft())) if words and words[0][-1].isdecimal() else None


def _take_seconds(words: deque[str]) -> Fraction | None:
    """Take `90`, `1.5m` or `1h 30m`."""
    seconds = Fraction(0)
    while len(words) > 1 and words[1] in _UNITS and (number := _take_number(words)) is not None:
        seconds += number * _UNITS[words.popleft()]
    return seconds or _take_number(words)


def _within(number: Fraction | None, allowed: range, reason: SetupReason) -> int:
    if number is None or number.denominator != 1 or int(number) not in allowed:
        raise Refusal(reason)
    return int(number)
