"""Which moves classic UNO allows. Buttons, computer players and `rules.apply` all rest on this one check."""

from game import interface
from game.refusal import Reason
from game.uno.cards import face_of, is_wild
from game.uno.moves import MoveReason, UnoMove
from game.uno.state import MAX_PLAYERS, Round


def objection(state: Round, seat: int, move: UnoMove) -> Reason | None:
    """Why `seat` may not make `move` now, or None if it may."""
    if state.turn is None:
        return MoveReason.OVER
    if move.verb == "join":
        return _to_joining(state, seat)
    if not state.is_playing(seat):
        return MoveReason.NOT_PLAYING
    match move.verb:
        case "leave":
            return None
        case "call":
            return _to_calling(state, seat)
        case "catch":
            return _to_catching(state, seat)
        case "play":
            return _to_card(state, seat, move) or _to_choices(state, seat, move)
    return _to_turn(state, seat, move) if seat == state.turn else MoveReason.NOT_YOUR_TURN


def _to_joining(state: Round, seat: int) -> Reason | None:
    if seat != len(state.hands):
        return MoveReason.WRONG_SEAT
    if len(state.hands) - len(state.left) >= MAX_PLAYERS:
        return interface.GameReason.FULL
    if len(state.draw) + len(state.discard) - 1 < state.rules.hand_size:
        return MoveReason.TOO_FEW_CARDS
    return None


def _to_calling(state: Round, seat: int) -> MoveReason | None:
    if not state.rules.uno_calls:
        return MoveReason.CALLS_OFF
    if seat in state.called:
        return MoveReason.ALREADY_CALLED
    size = len(state.hands[seat])
    return None if size == 1 or (size == 2 and seat == state.turn) else MoveReason.EARLY_CALL


def _to_catching(state: Round, seat: int) -> MoveReason | None:
    if not state.rules.uno_calls:
        return MoveReason.CALLS_OFF
    if state.exposed is None:
        return MoveReason.NOBODY_EXPOSED
    return MoveReason.OWN_CATCH if state.exposed == seat else None


def _to_card(state: Round, seat: int, move: UnoMove) -> MoveReason | None:
    card = move.card
    if card is None:
        return MoveReason.NOT_A_MOVE
    if seat != state.turn:
        return None if card in state.playable(seat) else MoveReason.NOT_YOUR_TURN
    if state.color is None:
        return MoveReason.COLOR_DUE
    if card not in state.hands[seat]:
        return MoveReason.NOT_HELD
    if state.drawn:
        return None if card == state.drawn else MoveReason.ONLY_DRAWN
    if state.owed:
        return None if state.answers_debt(card) else MoveReason.DEBT
    return None if state.fits(card) else MoveReason.NO_FIT


def _to_choices(state: Round, seat: int, move: UnoMove) -> MoveReason | None:
    """Check the color and the player that go with a playable card."""
    assert move.card
    if is_wild(move.card) != (move.color is not None):
        return MoveReason.NEEDLESS_COLOR if move.color else MoveReason.NEEDS_COLOR
    if move.target is None:
        return MoveReason.NEEDS_TARGET if state.swaps(seat, move.card) else None
    if not (state.rules.seven_zero and face_of(move.card) == "7"):
        return MoveReason.NEEDLESS_TARGET
    return None if move.target != seat and state.is_playing(move.target) else MoveReason.NEEDS_TARGET


def _to_turn(state: Round, seat: int, move: UnoMove) -> MoveReason | None:
    """Check the moves, other than a play, that only the seat on turn can make."""
    if move.verb == "timeout":
        return None
    if move.verb == "color":
        if state.color is not None:
            return MoveReason.COLOR_NOT_DUE
        return None if move.color else MoveReason.NOT_A_COLOR
    if state.color is None:
        return MoveReason.COLOR_DUE
    if move.verb == "challenge":
        return None if state.suspect else MoveReason.NO_CHALLENGE
    if state.rules.forced_play and not state.owed and state.playable(seat):
        return MoveReason.MUST_PLAY
    if move.verb == "draw":
        return MoveReason.ALREADY_DRAWN if state.drawn else None
    return None if state.drawn else MoveReason.DRAW_FIRST
