"""What the deal and each move do to a round of classic UNO."""

import copy

from game.refusal import Refusal
from game.uno.cards import (
    DECK,
    DRAW_TWO,
    REVERSE,
    SKIP,
    WILD_FOUR,
    Card,
    Cards,
    Color,
    color_of,
    face_of,
    points_of,
    shuffled,
)
from game.uno.house import Rules
from game.uno.legality import objection
from game.uno.moves import UnoMove
from game.uno.state import HISTORY, Event, Round, Shown, Suspect

_DEBTS = {DRAW_TWO: 2, WILD_FOUR: 4}
_CATCH_PENALTY = 2
_FALSE_CHALLENGE_PENALTY = 2


def deal(rules: Rules, players: int, seed: str, dealer: int | None = None, deck: Cards | None = None) -> Round:
    """Start a round from `deck`, or from a full deck shuffled by `seed`. The dealer defaults to the last seat."""
    deck = shuffled(DECK, seed, 0) if deck is None else deck
    dealer = players - 1 if dealer is None else dealer
    size = rules.hand_size
    hands = tuple(deck[seat * size : (seat + 1) * size] for seat in range(players))
    rest = deck[players * size :]
    first = next((index for index, card in enumerate(rest) if card != WILD_FOUR), None)
    if first is None:
        raise ValueError("the deck has too few cards for the hands and a first card")
    top = rest[first]
    step = _Step(Round(rules, seed, hands, rest[first + 1 :] + rest[:first], (top,), color_of(top), dealer))
    step.turn_up(dealer)
    return step.finish()[0]


def apply(state: Round, seat: int, move: UnoMove) -> tuple[Round, list[Event]]:
    """Give the round after `move` and what the table saw happen, or raise `Refusal`. `state` never changes."""
    if reason := objection(state, seat, move):
        raise Refusal(reason)
    step = _Step(state)
    step.make(seat, move)
    return step.finish()


class _Step:
    """One legal move being carried out on a private copy of the round."""

    def __init__(self, state: Round) -> None:
        self.state = copy.copy(state)  # Every field is immutable, so a shallow copy shares nothing that changes.
        self.events: list[Event] = []

    def finish(self) -> tuple[Round, list[Event]]:
        self.state.history = (*self.state.history, *self.events)[-HISTORY:]
        return self.state, self.events

    def turn_up(self, dealer: int) -> None:
        """Act on the first card."""
        state = self.state
        self.events.append(Event("first", dealer, state.top, state.color))
        face = face_of(state.top)
        if face == REVERSE:
            self._reverse(dealer)
            return
        if face == DRAW_TWO:
            self._take(state.after(dealer), 2)
        self._next_turn(dealer, skip=face in (SKIP, DRAW_TWO))

    def make(self, seat: int, move: UnoMove) -> None:
        state = self.state
        if move.verb in ("play", "draw", "challenge", "timeout"):
            state.exposed = None
        if move.verb not in ("call", "catch", "join", "leave"):
            state.steps += 1
            if state.shown and state.shown.to == seat:
                state.shown = None
        match move.verb:
            case "play":
                self._play(seat, move)
            case "draw":
                self._draw(seat)
            case "pass":
                self.events.append(Event("pass", seat))
                self._next_turn(seat)
            case "challenge":
                self._challenge(seat)
            case "color":
                self._name(seat, move.color)
            case "call":
                self._call(seat)
            case "catch":
                self._catch(seat)
            case "join":
                self._join(seat)
            case "leave":
                self._leave(seat)
            case "timeout":
                self._time_out(seat)

    # Playing a card

    def _play(self, seat: int, move: UnoMove) -> None:
        state, card = self.state, move.card
        assert card
        at = state.hands[seat].index(card)
        hand = state.hands[seat][:at] + state.hands[seat][at + 1 :]
        may_be_challenged = card == WILD_FOUR and state.rules.challenge and not state.owed
        state.suspect = Suspect(seat, hand, state.color) if may_be_challenged else None
        self._set_hand(seat, hand)
        state.discard += (card,)
        state.color = move.color or color_of(card)
        state.owed += _DEBTS.get(face_of(card), 0)
        self.events.append(Event("play" if seat == state.turn else "jump", seat, card, state.color))

        skip = face_of(card) == SKIP
        if face_of(card) == REVERSE:
            self._reverse(seat)
            skip = len(state.players) == 2
        if state.owed and (not hand or (state.rules.stacking == "off" and not state.suspect)):
            self._pay(state.after(seat))  # There is nothing to decide, so the cards are dealt at once.
            skip = True
        if not hand:
            self._go_out(seat)
        elif state.rules.seven_zero and face_of(card) in ("7", "0"):
            self._move_hands(seat, move.target)
        elif len(hand) == 1 and seat not in state.called:
            self._reach_one(seat)
        if state.turn is not None:
            self._next_turn(seat, skip=skip)

    def _reverse(self, seat: int) -> None:
        self.state.direction *= -1
        self.events.append(Event("reverse", seat))

    def _reach_one(self, seat: int) -> None:
        if self.state.rules.uno_calls:
            self.state.exposed = seat
        else:
            self._call(seat)

    def _move_hands(self, seat: int, target: int | None) -> None:
        """Swap with `target`, or with none, pass every hand on."""
        state = self.state
        if target is None:
            receivers = {giver: state.after(giver) for giver in state.players}
            self.events.append(Event("rotate", seat, count=state.direction))
        else:
            receivers = {seat: target, target: seat}
            self.events.append(Event("swap", seat, other=target))
        hands = state.hands
        for giver, receiver in receivers.items():
            self._set_hand(receiver, hands[giver])
        state.called -= frozenset(receivers)

    def _go_out(self, seat: int) -> None:
        state = self.state
        state.places += (seat,)
        state.called -= {seat}
        self.events.append(Event("out", seat, count=len(state.places)))
        if state.winner is None:
            state.winner = seat
            state.points = sum(points_of(card) for hand in state.hands for card in hand)
        if not state.rules.play_on or len(state.players) < 2:
            self._end()

    # The other moves

    def _draw(self, seat: int) -> None:
        state = self.state
        if state.owed:
            self._pay(seat)
            self._next_turn(seat)
            return
        cards = self._deal(seat, 1, until_fit=state.rules.draw_until_playable)
        self.events.append(Event("draw", seat, state.top, state.color, len(cards)))
        if cards and state.fits(cards[-1]):
            state.drawn = cards[-1]
        else:
            self._next_turn(seat)

    def _challenge(self, seat: int) -> None:
        state, suspect = self.state, self.state.suspect
        assert suspect
        state.shown = Shown(seat, suspect.seat, suspect.hand)
        bluffed = any(color_of(card) == suspect.color for card in suspect.hand)
        self.events.append(Event("bluff" if bluffed else "honest", seat, None, suspect.color, other=suspect.seat))
        if bluffed:
            self._pay(suspect.seat)
            state.turns += 1
        else:
            state.owed += _FALSE_CHALLENGE_PENALTY
            self._pay(seat)
            self._next_turn(seat)

    def _name(self, seat: int, color: Color | None) -> None:
        self.state.color = color
        self.events.append(Event("color", seat, color=color))

    def _call(self, seat: int) -> None:
        self.state.called |= {seat}
        if self.state.exposed == seat:
            self.state.exposed = None
        self.events.append(Event("call", seat))

    def _catch(self, seat: int) -> None:
        caught, self.state.exposed = self.state.exposed, None
        assert caught is not None
        self.events.append(Event("catch", seat, other=caught))
        self._take(caught, _CATCH_PENALTY)

    def _join(self, seat: int) -> None:
        self.state.hands += ((),)
        self.events.append(Event("join", seat))
        self._deal(seat, self.state.rules.hand_size)

    def _leave(self, seat: int) -> None:
        state = self.state
        state.draw += state.hands[seat]
        self._set_hand(seat, ())
        state.left += (seat,)
        state.called -= {seat}
        self.events.append(Event("leave", seat))
        if state.exposed == seat:
            state.exposed = None
        if state.suspect and state.suspect.seat == seat:
            state.suspect = None
        if len(state.players) == 1:
            state.winner = state.players[0] if state.winner is None else state.winner
            self._end()
        elif state.turn == seat:
            state.owed, state.suspect = 0, None
            state.steps += 1
            self._next_turn(seat)

    def _time_out(self, seat: int) -> None:
        state = self.state
        self.events.append(Event("timeout", seat))
        if state.color is None:
            self._name(seat, "red")
        if state.owed:
            self._pay(seat)
        elif not state.drawn:
            self._take(seat, 1)
        self._next_turn(seat)

    # Turns and cards

    def _next_turn(self, seat: int, *, skip: bool = False) -> None:
        state = self.state
        if skip:
            seat = state.after(seat)
            self.events.append(Event("skip", seat))
        state.turn, state.drawn = state.after(seat), None
        state.turns += 1

    def _end(self) -> None:
        state = self.state
        state.turn = state.drawn = state.suspect = state.exposed = None
        state.owed = 0

    def _pay(self, seat: int) -> None:
        self._take(seat, self.state.owed)
        self.state.owed, self.state.suspect = 0, None

    def _take(self, seat: int, count: int) -> None:
        self.events.append(Event("take", seat, count=len(self._deal(seat, count))))

    def _deal(self, seat: int, count: int, *, until_fit: bool = False) -> list[Card]:
        """Move `count` cards to a hand, or as many as there are. A call lapses."""
        state = self.state
        cards: list[Card] = []
        while len(cards) < count or (until_fit and not state.fits(cards[-1])):
            if not state.draw and not self._reshuffle(seat):
                break
            cards.append(state.draw[0])
            state.draw = state.draw[1:]
        self._set_hand(seat, (*state.hands[seat], *cards))
        state.called -= {seat}
        return cards

    def _reshuffle(self, seat: int) -> bool:
        state = self.state
        if len(state.discard) == 1:
            return False
        state.reshuffles += 1
        state.draw = shuffled(state.discard[:-1], state.seed, state.reshuffles)
        state.discard = state.discard[-1:]
        self.events.append(Event("reshuffle", seat))
        return True

    def _set_hand(self, seat: int, hand: Cards) -> None:
        hands = self.state.hands
        self.state.hands = (*hands[:seat], hand, *hands[seat + 1 :])
