"""A round in the middle of one move, and the small acts from which moves and the effects of cards are made."""

import copy
from collections.abc import Callable

from game.uno.cards import Card, Cards, WholeCards, color_of, shuffled, side_of
from game.uno.editions.edition import Turn
from game.uno.events import Cause, Event, Notice
from game.uno.state import Round

HISTORY = 60  # Events kept in a round, so that a long game costs no more to save than a short one.
_NOTICES = 3  # Kept for each seat.


class Step:
    def __init__(self, state: Round) -> None:
        self.state = copy.copy(state)  # Every field is immutable, so a shallow copy shares nothing that changes.
        self._events: list[Event] = []

    def finish(self) -> tuple[Round, list[Event]]:
        self.state.history = (*self.state.history, *self._events)[-HISTORY:]
        return self.state, self._events

    def tell(self, event: Event) -> None:
        self._events.append(event)

    def notify(self, notice: Notice) -> None:
        earlier = [each for each in self.state.notices if each.seat == notice.seat]
        self.clear_notices(notice.seat)
        self.state.notices += (*earlier, notice)[-_NOTICES:]

    def clear_notices(self, seat: int) -> None:
        self.state.notices = tuple(notice for notice in self.state.notices if notice.seat != seat)

    # Turns

    def reverse(self, seat: int) -> None:
        self.state.direction *= -1
        self.tell(Event("reverse", seat))

    def end_turn(self, seat: int, turn: Turn = Turn.NEXT) -> None:
        """Begin the turn that follows that of `seat`, unless the round is over."""
        state = self.state
        if state.turn is None:
            return
        if turn is Turn.SKIP:
            seat = state.after(seat)
            self.tell(Event("skip", seat))
        state.turn = seat if turn is Turn.STAY and state.is_playing(seat) else state.after(seat)
        state.drawn = None
        state.turns += 1

    # Hands

    def set_hand(self, seat: int, hand: WholeCards) -> None:
        hands = self.state.hands
        self.state.hands = (*hands[:seat], hand, *hands[seat + 1 :])

    def deal(self, seat: int, count: int, until: Callable[[Card], bool] | None = None) -> Cards:
        """Move `count` cards to a hand, and with `until`, go on until a card passes that test. A call lapses.

        It stops early when the piles run out or the hand reaches the edition's limit. The cards come back face up.
        """
        state, limit = self.state, self.state.edition.hand_limit
        hand, dealt = list(state.hands[seat]), list[Card]()
        while len(dealt) < count or (until and not until(dealt[-1])):
            if (limit and len(hand) >= limit) or not (state.draw or self._reshuffle(seat)):
                break
            hand.append(state.draw[0])
            dealt.append(side_of(state.draw[0], state.side))
            state.draw = state.draw[1:]
        self.set_hand(seat, tuple(hand))
        state.called -= {seat}
        return tuple(dealt)

    def take(self, seat: int, count: int, cause: Cause, other: int | None = None) -> None:
        """Have `seat` draw a penalty."""
        self._taken(seat, self.deal(seat, count), cause, other)

    def pay(self, seat: int, cause: Cause, other: int | None = None, extra: int = 0) -> None:
        """Have `seat` draw the whole debt, and `extra` cards after it."""
        state, color = self.state, self.state.until
        cards = self.deal(seat, 1, lambda card: color_of(card) == color) if color else ()
        cards += self.deal(seat, state.owed + extra)
        self.cancel_debt()
        self._taken(seat, cards, cause, other, by=state.top)

    def cancel_debt(self) -> None:
        self.state.owed, self.state.until, self.state.suspect = 0, None, None

    def enforce_hand_limit(self, seat: int) -> None:
        """Knock `seat` out if it holds too many cards. They go under the discard pile, unseen."""
        state, limit = self.state, self.state.edition.hand_limit
        if limit and len(hand := state.hands[seat]) >= limit:
            state.discard = hand + state.discard
            state.buried += len(hand)
            self.set_hand(seat, ())
            state.knocked_out += (seat,)
            self.tell(Event("knockout", seat, count=limit))
            self.end_if_unopposed()

    # The end

    def win(self, seat: int) -> None:
        """Score the round for `seat`, unless someone went out before."""
        state, edition = self.state, self.state.edition
        if state.winner is None:
            rivals = [other for other in range(len(state.hands)) if state.are_rivals(seat, other)]
            state.winner = seat
            state.scored = tuple(state.held(other) if other in rivals else () for other in range(len(state.hands)))
            state.points = sum(edition.face(card).points for hand in state.scored for card in hand)
            state.points += edition.knockout_points * sum(other in rivals for other in state.knocked_out)

    def end_if_unopposed(self) -> None:
        """End the round once only one player, or one pair, is left in it."""
        first, *others = self.state.players
        if not any(self.state.are_rivals(first, other) for other in others):
            self.win(first)
            self.end_round()

    def end_round(self) -> None:
        self.cancel_debt()
        self.state.turn = self.state.drawn = self.state.exposed = None
        self.state.after_naming = "move"

    def _taken(self, seat: int, cards: Cards, cause: Cause, other: int | None, by: Card | None = None) -> None:
        self.tell(Event("take", seat, count=len(cards)))
        self.notify(Notice(seat, cause, len(cards), cards, other, by))
        self.enforce_hand_limit(seat)

    def _reshuffle(self, seat: int) -> bool:
        state = self.state
        if len(state.discard) == 1:
            return False
        state.reshuffles += 1
        state.draw = shuffled(state.discard[:-1], state.seed, state.reshuffles)
        state.discard, state.buried = state.discard[-1:], 0
        self.tell(Event("reshuffle", seat))
        return True
