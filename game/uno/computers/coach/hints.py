"""A hint: what the expert would do in the seat's place, and why."""

import random
from typing import NamedTuple

from game.uno.computers import choose, learned
from game.uno.computers.coach.tips import Tip, why_better
from game.uno.moves import UnoMove
from game.uno.view import RoundView

_BY_VERB = {"call": Tip.CALL, "catch": Tip.CATCH, "color": Tip.LONGEST_COLOR}


class Advice(NamedTuple):
    move: UnoMove
    reason: Tip


def hint(view: RoundView) -> Advice:
    """Advise a seat that is on turn, under rules that are coached. The same view always gets the same advice."""
    if not (view.on_turn and learned.is_trained_for(view.rules)):
        raise ValueError("a hint needs a seat on turn, under rules that are coached")
    move = choose("expert", view, random.Random(0))
    assert move
    if move.verb in _BY_VERB:
        return Advice(move, _BY_VERB[move.verb])
    if len(move.cards) == len(view.hand):
        return Advice(move, Tip.GOES_OUT)
    chances = learned.chances(view)
    # A player who asks wonders above all which card to play, so the reason compares plays where it can.
    others = sorted(chances.keys() - {move}, key=lambda other: (not other.card, -chances[other], str(other)))
    if not others:
        return Advice(move, Tip.ONLY_MOVE)
    reasons = (why_better(view, move, other) for other in others)
    return Advice(move, next((reason for reason in reasons if reason is not Tip.ON_BALANCE), Tip.ON_BALANCE))
