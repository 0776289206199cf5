"""The moves of classic UNO, their notation, and the reasons for refusing them."""

from typing import Literal, cast, get_args

from game.i18n import N_
from game.interface import Move
from game.refusal import Reason, Refusal
from game.uno.cards import BY_CODE, COLORS, Card, Color

Verb = Literal["play", "draw", "pass", "challenge", "color", "call", "catch", "join", "leave", "timeout"]
_BARE_VERBS = set(get_args(Verb)) - {"play", "color"}


class UnoMove(Move, frozen=True):
    """A move without its seat. `color` is named with a wild; `target` is the seat that a 7 swaps with."""

    verb: Verb
    card: Card | None = None
    color: Color | None = None
    target: int | None = None

    def __str__(self) -> str:
        parts = (self.verb, self.card, self.color, self.target)
        return " ".join(str(part) for part in parts if part is not None)


class MoveReason(Reason):
    NOT_A_MOVE = N_("That is not a move. Moves look like `0 play R5`, `0 play W blue` or `1 draw`.")
    NOT_A_COLOR = N_("The color must be red, yellow, blue or green.")
    OVER = N_("This round is over.")
    NOT_PLAYING = N_("You are not playing in this round.")
    NOT_YOUR_TURN = N_("It is not your turn. Your hand will show your moves when it is.")
    NOT_HELD = N_("You do not hold that card. Choose one from your hand.")
    NO_FIT = N_("That card does not fit. Match the color or the face, play a wild, or draw.")
    ONLY_DRAWN = N_("After a draw, only the card that you drew can be played.")
    DEBT = N_("That card does not answer the cards that you owe. Draw them instead.")
    COLOR_DUE = N_("The first card is a Wild. Name its color first.")
    COLOR_NOT_DUE = N_("No color needs naming now. A wild's color is named as it is played.")
    NEEDS_COLOR = N_("Name a color with that wild.")
    NEEDLESS_COLOR = N_("Only a wild takes a color. Play that card without one.")
    NEEDS_TARGET = N_("Choose another player in this round to swap hands with.")
    NEEDLESS_TARGET = N_("That card swaps no hands. Play it without naming a player.")
    ALREADY_DRAWN = N_("You have already drawn. Play the card that you drew, or pass.")
    MUST_PLAY = N_("Forced play is on and you have a card that fits. Play it.")
    DRAW_FIRST = N_("You can pass only after drawing a card that fits. Play or draw.")
    NO_CHALLENGE = N_("There is no Wild Draw Four that you can challenge.")
    CALLS_OFF = N_("At this table UNO is called for you, and nobody can be caught.")
    ALREADY_CALLED = N_("You have already called UNO.")
    EARLY_CALL = N_("Call UNO on your turn with two cards, or once you are down to one.")
    NOBODY_EXPOSED = N_("There is nobody to catch right now.")
    OWN_CATCH = N_("You cannot catch yourself. Call UNO, quickly!")
    GRACE = N_("Too quick! They get one second to call UNO. Try again.")
    WRONG_SEAT = N_("A newcomer takes a new last seat.")
    TOO_FEW_CARDS = N_("There are too few cards left to deal you in. Try again later.")


def parse_move(text: str) -> UnoMove:
    """Read a move in record notation, without its seat: the inverse of `str(move)`."""
    match text.lower().split():
        case [verb] if verb in _BARE_VERBS:
            return UnoMove(cast(Verb, verb))
        case ["color", color]:
            return UnoMove("color", color=_color(color))
        case ["play", code, *rest] if (card := BY_CODE.get(code.upper())) and len(rest) < 2:
            if not rest:
                return UnoMove("play", card)
            if _is_seat(rest[0]):
                return UnoMove("play", card, target=int(rest[0]))
            return UnoMove("play", card, _color(rest[0]))
    raise Refusal(MoveReason.NOT_A_MOVE)


def parse_line(line: str) -> tuple[int, UnoMove]:
    """Read a record's line: a seat, then a move."""
    seat, *move = line.split() or [""]
    if not _is_seat(seat):
        raise Refusal(MoveReason.NOT_A_MOVE)
    return int(seat), parse_move(" ".join(move))


def _is_seat(word: str) -> bool:
    return word.isdecimal() and len(word) < 10


def _color(word: str) -> Color:
    for color in COLORS:
        if word == color:
            return color
    raise Refusal(MoveReason.NOT_A_COLOR)
