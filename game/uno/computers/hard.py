"""The hard level: it counts cards, scores each move by tuned weights, and takes the best."""

import random
from collections.abc import Mapping, Sequence

from game.uno.cards import is_wild
from game.uno.computers.counting import OF_COLOR, color_before_last_play
from game.uno.computers.features import Features, Outlook
from game.uno.computers.normal import longest_color
from game.uno.computers.options import decline, honest_cards
from game.uno.computers.weights import CROWD, DUEL
from game.uno.moves import CHALLENGE, UnoMove
from game.uno.view import RoundView

Weights = Mapping[str, Sequence[float]]

_NEARLY_OUT = 2  # Cards.
_BLUFF_RATE = 0.5  # Even when a bluff would pay, so that a challenge is never a safe bet.

# How often a rival who could have followed the color is supposed to play a Wild Draw Four instead.
_STRANGER_BLUFFS, _DESPERATE_BLUFFS, _LIAR_BLUFFS = 0.08, 0.2, 0.5
# The chance of a bluff above which a challenge pays: a good one moves four cards and keeps the turn, and a bad one
# costs two. In a crowd, hurting one rival is worth less.
_DUEL_DOUBT, _CROWD_DOUBT = 0.25, 0.33


def take_turn(view: RoundView, rng: random.Random) -> UnoMove:
    moves = candidates(view, rng)
    if len(moves) == 1:
        return moves[0]
    outlook = Outlook(view)
    weights = DUEL if outlook.is_duel else CROWD
    return max(moves, key=lambda move: score(outlook.features(move), outlook.phases, weights))


def score(features: Features, phases: Sequence[float], weights: Weights) -> float:
    _, ending, danger = phases
    total = 0.0
    for name, value in features.items():
        if value and (weight := weights.get(name)):
            total += value * (weight[0] + weight[1] * ending + weight[2] * danger)
    return total


def candidates(view: RoundView, rng: random.Random) -> list[UnoMove]:
    """The moves worth scoring. What plain rules can decide comes back as a single move."""
    if view.color is None:
        return [UnoMove("color", color=longest_color(view))]
    cards = honest_cards(view)
    if len(cards) < len(view.playable) and _may_bluff(view, rng):
        cards = list(view.playable)
    if not cards:
        return [CHALLENGE if "challenge" in view.allowed and _doubts(view) else decline(view)]
    moves = [move for card in cards for move in view.plays_of(card)]
    if len(view.hand) == 1:
        return moves[:1]
    if all(map(is_wild, cards)) and _may_wait(view):
        moves.append(decline(view))
    return moves


def _may_wait(view: RoundView) -> bool:
    """Whether a wild can be saved for one card at most. With an empty pile, waiting could stall the game."""
    if view.owed or not view.draw_count or decline(view).verb not in view.allowed:
        return False
    return bool(view.drawn) or not view.rules.draw_until_playable


def _may_bluff(view: RoundView, rng: random.Random) -> bool:
    """Bluff only to stop a player who is nearly out, and who has not challenged lately."""
    if not view.rules.challenge:
        return True
    victim = view.order_of_play[0]
    if view.sizes[victim] > _NEARLY_OUT or len(view.hand) <= _NEARLY_OUT:
        return False
    challenges = any(event.kind in ("bluff", "honest") and event.seat == victim for event in view.history)
    return not challenges and rng.random() < _BLUFF_RATE


def _doubts(view: RoundView) -> bool:
    """Weigh the chance that the Wild Draw Four's player held the color against how readily they bluff."""
    suspect = next((event.seat for event in reversed(view.history) if event.kind == "play"), None)
    outlook, color = Outlook(view), color_before_last_play(view)
    if suspect not in outlook.guesses or color is None:
        return False
    verdicts = [event.kind for event in view.history if event.kind in ("bluff", "honest") and event.other == suspect]
    if "bluff" in verdicts:
        readiness = _LIAR_BLUFFS
    elif verdicts:
        return False
    else:
        readiness = _DESPERATE_BLUFFS if len(view.hand) <= _NEARLY_OUT else _STRANGER_BLUFFS
    honest = outlook.guesses[suspect].lacks(OF_COLOR[color])
    bluff = (1 - honest) * readiness
    return bluff > (bluff + honest) * (_DUEL_DOUBT if outlook.is_duel else _CROWD_DOUBT)
