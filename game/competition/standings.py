"""Players' totals and ratings, and how a finished game changes them."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import PlackettLuce

from game.competition.results import Finisher, Result

_MODEL = PlackettLuce()


class Standing(Struct, frozen=True):
    """One player's record in one game, in one server."""

    name: str = ""
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    rated_games: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """openskill's cautious estimate, scaled so that a newcomer has 1000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))


def after(result: Result, before: Mapping[int, Standing]) -> dict[int, Standing]:
    """Each finisher's standing once `result` is counted, by user."""
    standings = {finisher.user: _counted(before[finisher.user], finisher) for finisher in result.finishers}
    if not result.rated:
        return standings
    teams = [[_MODEL.rating(standing.mu, standing.sigma)] for standing in standings.values()]
    rated = _MODEL.rate(teams, ranks=[finisher.place for finisher in result.finishers])
    return {
        user: replace(standing, rated_games=standing.rated_games + 1, mu=new.mu, sigma=new.sigma)
        for (user, standing), (new,) in zip(standings.items(), rated, strict=True)
    }


def _counted(standing: Standing, finisher: Finisher) -> Standing:
    won = finisher.place == 1
    streak = standing.streak + 1 if won else 0
    return replace(
        standing,
        name=finisher.name,
        games=standing.games + 1,
        wins=standing.wins + won,
        streak=streak,
        best_streak=max(streak, standing.best_streak),
    )
