"""What a finished game adds to the standings."""

from msgspec import Struct

from game.interface import Level

NOBODY = 0  # The user id of a computer, and of a person who asked to be forgotten.


class Finisher(Struct, frozen=True, omit_defaults=True):
    user: int  # Several finishers may be `NOBODY`. Each is rated against as a newcomer.
    name: str
    place: int  # 1 is a win, unless the game was a draw. Ties share a place.
    team: int | None = None  # Finishers with the same number are rated as one team.
    counted: bool = True  # If not, the others are still rated against this player, whose own standing stays as it is.


class Result(Struct, frozen=True, omit_defaults=True):
    game: str  # The ladder, such as "uno", "flip" or "carnival".
    finishers: tuple[Finisher, ...]
    rated: bool
    draw: bool = False
    forfeit: bool = False  # Whether it was won because every rival had quit.
    level: Level | None = None  # That of the strongest computer at the table.


class RatingChange(Struct, frozen=True):
    before: int
    after: int


class Tally(Struct, frozen=True, omit_defaults=True):
    """What storing a result did, for the final board to tell."""

    ratings: dict[int, RatingChange] = {}  # By user.
    repeated_forfeit: bool = False  # The win was not counted, since the same pair had a forfeit within a day.
