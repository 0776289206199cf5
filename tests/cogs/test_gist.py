"""A hand is not drawn again while its gist stays the same, so the gist must cover all that the hand shows."""

from cogs.messages.follower import fingerprint
from cogs.screens import table as screens
from cogs.screens.icons import Icons
from game.tables.table import Options, Seat, Table
from tests.game.test_uno_properties import random_game


def test_hands_with_one_gist_look_the_same():
    repeats = 0
    for seed in range(20):
        looks = {}
        for game in random_game(seed):
            seats = tuple(Seat(user, f"Player {user}") for user in range(1, len(game.scores) + 1))
            table = Table("table", 1, 1, "en", 1, seats, Options(), game, deadline=len(game.log))
            for view in (table.view(seat.user) for seat in seats):
                if (gist := screens.gist(view)) is not None:
                    repeats += gist in looks
                    look = fingerprint(screens.hand(view, Icons()))
                    assert looks.setdefault(gist, look) == look
    assert repeats > 1000
