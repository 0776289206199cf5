"""Making typed and pasted text plain."""

import pytest

from game.typed_text import plain, tokenize


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("10:hearts:", "10♥"),
        (":red_circle: :five:", "🔴 5"),
        ("7️⃣♦️", "7♦"),
        ("🔟♠", "10 ♠"),
        ("<:R5:123456789012345678>", "R5"),
        ("ｒｅｄ\u200b➕2", "red+2"),
        ("jump–in — 7‑0", "jump-in - 7-0"),
        ("Gru\u0308n :nonsense:", "Grün :nonsense:"),
    ],
)
def test_each_character_takes_its_usual_form(typed, wanted):
    assert plain(typed).strip() == wanted


def test_a_token_is_folded_and_knows_how_it_was_typed():
    assert tokenize("GRÜN+10, 🔴") == [*((word, "GRÜN+10,") for word in ("grun", "+", "10", ",")), ("🔴", "🔴")]
