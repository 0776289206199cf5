"""Reading a table's rules from what a host types."""

import pytest

from game.refusal import Refusal
from game.tables.setup import Setup, SetupReason, read_setup
from game.tables.table import Options
from game.uno.house import Rules

PARTY = {"stacking": "rising", "jump_in": True, "seven_zero": True}


@pytest.mark.parametrize(
    ("spellings", "rules"),
    [
        (" | official | no jump in | target 0 | no target | target=off | stacking=off | no stacking", {}),
        ("match | target=500 | Target: 500", {"target": 500}),
        ("target 1,000", {"target": 1000}),
        ("party | `Party!`", PARTY),
        ("match party | party and match | party + target 500", PARTY | {"target": 500}),
        ("party, no jump in | jump_in=off party | party without jump-in", PARTY | {"jump_in": False}),
        ("stacking | stacking=same | stack on", {"stacking": "same"}),
        ("stacking any | stacking=ANY", {"stacking": "any"}),
        ("jump_in | jump-in | Jump In | jumpin | jump_in=true | jump_in: yes | jump_in=1", {"jump_in": True}),
        ("seven_zero | seven-zero | 7-0 | 0-7 | 7/0", {"seven_zero": True}),
        ("jump_in 0-7 | 7-0; jump_in | jump_in - seven_zero", {"jump_in": True, "seven_zero": True}),
        ("draw until playable, forced play", {"draw_until_playable": True, "forced_play": True}),
        ("no challenge | no-challenge | challenge=no | challenge no | -challenge | !challenges", {"challenge": False}),
        ("stacking no uno calls | uno_calls=no stacking", {"stacking": "same", "uno_calls": False}),
        ("hand_size=3 | hand size 3 | hand_size=9 hand_size=3", {"hand_size": 3}),
        ('play on | play_on=on | {"play_on": true}', {"play_on": True}),
    ],
)
def test_house_rules(spellings, rules):
    for text in spellings.split("|"):
        assert read_setup(text, Setup()) == Setup(Rules(**rules)), text


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("clock=15", 15),
        ("clock 90s", 90),
        ("timer: 2 minutes", 120),
        ("clock=1.5m", 90),
        ("clock 1.1h", 3960),
        ("clock=1h30m", 5400),
        ("clock 1 day", 86400),
        ("clock=24h", 86400),
    ],
)
def test_the_clock(text, seconds):
    assert read_setup(text, Setup()) == Setup(options=Options(clock=seconds))


def test_rules_and_options_mix():
    setup = read_setup("party, clock 2m no challenge, latecomers", Setup())
    assert setup == Setup(Rules(**PARTY, challenge=False), Options(120, latecomers=True))


def test_named_rules_go_on_top_of_the_server_s_and_a_preset_replaces_them():
    server = Setup(Rules(forced_play=True), Options(clock=300))
    assert read_setup("", server) == server
    assert read_setup("jump_in", server) == Setup(Rules(forced_play=True, jump_in=True), server.options)
    assert read_setup("official", server) == Setup(Rules(), server.options)


def test_play_on_and_a_target_each_replace_the_server_s_choice_of_the_other():
    assert read_setup("play_on", Setup(Rules(target=500))).rules == Rules(play_on=True)
    assert read_setup("target 200", Setup(Rules(play_on=True))).rules == Rules(target=200)


@pytest.mark.parametrize(
    ("texts", "why"),
    [
        (
            "hand_size | hand_size=2 | hand_size=11 | hand_size=-3 | hand_size=3.5 | no hand_size 5",
            SetupReason.HAND_SIZE,
        ),
        ("target | target=lots | target=-1 | target=10001", SetupReason.TARGET),
        (f"clock | no clock | clock=14 | clock=25h | clock=soon | clock=1:30 | clock={'9' * 5000}", SetupReason.CLOCK),
        ("match play_on | play_on, target=100", SetupReason.BOTH_LENGTHS),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_bad_value_is_refused(texts, why):
    for text in texts.split("|"):
        with pytest.raises(Refusal) as refused:
            read_setup(text, Setup())
        assert refused.value.reason is why, text


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("party, stackign", "stackign"),
        ("stacking=always", "always"),
        ("no party", "no party"),
        ("no", "no"),
        ("🎉", "🎉"),
    ],
)
def test_an_unknown_word_is_named(text, word):
    with pytest.raises(Refusal, match=f"^{word} is not a rule"):
        read_setup(text, Setup())
