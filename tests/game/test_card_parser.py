"""Reading UNO cards as people type them in English."""

import pytest

from game.refusal import Refusal
from game.uno.card_parser import read_card
from game.uno.cards import COLORS
from game.uno.editions import CLASSIC
from game.uno.narration import card_name


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("R5", "red 5 | r5 | Red5 | RED 5 | 5 red | 5r | red five | `red-5` | Red 5! | ｒ５"),
        ("R2", "red 2 | r2 | red two"),
        ("R4", "red 4 | 4 red | r4"),
        ("Y0", "yellow 0 | y0 | yellow zero"),
        ("BS", "blue skip | bs | skip blue | blue block"),
        ("RR", "red reverse | rr | red rev | reverse red"),
        ("GD", "green +2 | g+2 | +2 green | green 2+ | green draw two | green draw 2 | green plus 2"),
        ("W", "wild | w | Wild Card"),
        ("W4", "+4 | w4 | wild +4 | wild draw four | draw 4 | plus four"),
    ],
)
def test_spellings(card, spellings):
    spellings = spellings.split("|")
    assert {text: read_card(text) for text in spellings} == dict.fromkeys(spellings, (card, None))


@pytest.mark.parametrize(
    ("text", "card", "color"),
    [
        ("wild blue", "W", "blue"),
        ("red wild", "W", "red"),
        ("w r", "W", "red"),
        ("+4 red", "W4", "red"),
        ("red +4", "W4", "red"),
        ("Wild Draw Four, green", "W4", "green"),
        ("w4 y", "W4", "yellow"),
    ],
)
def test_a_wild_with_its_color(text, card, color):
    assert read_card(text) == (card, color)


def test_every_card_is_read_from_its_code_and_its_name():
    for card in CLASSIC.cards:
        assert read_card(card) == read_card(card_name(card)) == (card, None)


def test_a_wild_s_code_or_name_takes_any_color():
    for card in ("W", "W4"):
        for color in COLORS:
            assert read_card(f"{card} {color}") == read_card(f"{card_name(card)} {color}") == (card, color)


@pytest.mark.parametrize(
    "text",
    ["", " ", "red", "5", "skip", "+2", "red 10", "red +1", "purple 5", "wild purple", "red blue", "r5 b5", "{0}"],
)
def test_anything_else_is_refused_with_examples(text):
    with pytest.raises(Refusal) as refused:
        read_card(text)
    assert refused.value.explain(repr).startswith(f"{text!r} is not a card. Try `red 5`")
