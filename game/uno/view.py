"""What one seat may know of a round. Screens and computer players get this, and never the round itself."""

from msgspec import Struct

from game.uno.cards import Card, Cards, Color, in_order
from game.uno.house import Rules
from game.uno.legality import objection
from game.uno.moves import UnoMove, Verb
from game.uno.state import Event, Round, Shown

_SIMPLE_MOVES = (UnoMove("draw"), UnoMove("pass"), UnoMove("challenge"), UnoMove("call"), UnoMove("catch"))


class RoundView(Struct, frozen=True):
    # Public: the same for everyone.
    rules: Rules
    sizes: tuple[int, ...]  # 0 for a seat that has left or gone out.
    discard: Cards
    draw_count: int
    color: Color | None
    turn: int | None
    direction: int
    owed: int
    disputed: Color | None  # While a Wild Draw Four can be challenged, the color that it was played on.
    called: frozenset[int]
    exposed: int | None
    places: tuple[int, ...]
    left: tuple[int, ...]
    winner: int | None
    points: int
    history: tuple[Event, ...]
    # Private: empty for a bystander.
    seat: int | None
    hand: Cards
    playable: Cards
    allowed: frozenset[Verb]  # Which of draw, pass, challenge, call and catch the seat may do now.
    drawn: Card | None
    shown: Shown | None

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def on_turn(self) -> bool:
        return self.seat is not None and self.seat == self.turn

    @property
    def opponents(self) -> list[int]:
        return [seat for seat, size in enumerate(self.sizes) if size and seat != self.seat]

    @property
    def order_of_play(self) -> list[int]:
        """The opponents, from the one after this seat to the one before it."""
        seat = self.seat
        assert seat is not None
        return sorted(self.opponents, key=lambda other: (other - seat) * self.direction % len(self.sizes))


def view_of(state: Round, seat: int | None) -> RoundView:
    hand: Cards = ()
    playable: Cards = ()
    allowed: frozenset[Verb] = frozenset()
    if seat is not None and state.is_playing(seat):
        hand, playable = in_order(state.hands[seat]), state.playable(seat)
        allowed = frozenset(move.verb for move in _SIMPLE_MOVES if not objection(state, seat, move))
    return RoundView(
        rules=state.rules,
        sizes=tuple(map(len, state.hands)),
        discard=state.discard,
        draw_count=len(state.draw),
        color=state.color,
        turn=state.turn,
        direction=state.direction,
        owed=state.owed,
        disputed=state.suspect.color if state.suspect else None,
        called=state.called,
        exposed=state.exposed,
        places=state.places,
        left=state.left,
        winner=state.winner,
        points=state.points,
        history=state.history,
        seat=seat,
        hand=hand,
        playable=playable,
        allowed=allowed,
        drawn=state.drawn if seat == state.turn else None,
        shown=state.shown if state.shown and state.shown.to == seat else None,
    )
