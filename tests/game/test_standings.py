"""How a finished game changes totals, streaks and ratings."""

from collections import defaultdict

import pytest

from game.competition.results import Finisher, Result
from game.competition.standings import Standing, after


def count(*games, rated=True, before=()):
    """Count games in order. Each is the places of users 1, 2 and so on."""
    standings = defaultdict(Standing, before)
    for places in games:
        finishers = tuple(Finisher(user, f"Player {user}", place) for user, place in enumerate(places, 1))
        standings |= after(Result("uno", finishers, rated), [standings[each.user] for each in finishers])
    return list(standings.values())


def test_a_newcomer_is_rated_1000():
    assert Standing().rating == 1000


def test_totals_and_streaks():
    first, second = count((1, 2), (1, 2), (2, 1), (1, 2))
    assert (first.games, first.wins, first.streak, first.best_streak, first.rated_games) == (4, 3, 1, 2, 4)
    assert (second.games, second.wins, second.streak, second.best_streak) == (4, 1, 0, 1)


@pytest.mark.parametrize("places", [(1, 2), (2, 1), (3, 1, 4, 2), (2, 1, 2, 4), (1, 1, 3), (2, 2, 2, 1)])
def test_ratings_follow_places_and_equal_places_rate_equally(places):
    ratings = [standing.rating for standing in count(places)]
    assert [1 + sum(other > own for other in ratings) for own in ratings] == list(places)


def test_a_win_raises_a_newcomer_s_rating_and_a_loss_lowers_it():
    winner, loser = count((1, 2))
    assert winner.rating > 1000 > loser.rating


def test_beating_a_stronger_player_is_worth_more():
    upset, _ = count((1, 2), before={1: Standing(), 2: Standing(mu=40, sigma=3)})
    expected, _ = count((1, 2), before={1: Standing(), 2: Standing(mu=10, sigma=3)})
    assert upset.rating > expected.rating


def test_a_shared_first_place_is_a_win_for_each():
    assert [standing.wins for standing in count((1, 1, 3))] == [1, 1, 0]


def test_an_unrated_game_counts_in_the_totals_alone():
    (alone,) = count((1,), rated=False)
    assert (alone.games, alone.wins, alone.rated_games, alone.rating) == (1, 1, 0, 1000)


def test_the_latest_name_is_kept():
    (standing,) = count((1,), rated=False, before={1: Standing(name="Old name")})
    assert standing.name == "Player 1"
