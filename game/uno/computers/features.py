"""The named features by which the hard level judges a move."""

import math

from game.uno.cards import DRAW_TWO, REVERSE, SKIP, WILD, WILD_FOUR, Card, Color, color_of, face_of, is_wild
from game.uno.computers.counting import (
    OF_COLOR,
    SAME_FACE,
    WILDS,
    Guess,
    answered_by,
    fitting,
    guess_hands,
    share,
    unseen_cards,
)
from game.uno.computers.options import is_bluff, moves_hands
from game.uno.moves import UnoMove
from game.uno.view import RoundView

Features = dict[str, float]

# With two players, each of these gives its player another turn.
_ACTIONS = {SKIP: "skip", REVERSE: "reverse", DRAW_TWO: "draw_two", WILD_FOUR: "wild_four"}


class Outlook:
    """One seat's reading of the table, made once for all its options."""

    def __init__(self, view: RoundView) -> None:
        self.view = view
        self.unseen = unseen_cards(view)
        self.guesses = guess_hands(view, self.unseen)
        self.rivals = [self.guesses[seat] for seat in view.order_of_play]
        self.is_duel = len(self.rivals) == 1
        # Every feature has a weight for each of these: always, as this hand runs out, and as a rival's does.
        self.phases = (1.0, 1 / max(1, len(view.hand) - 1), 1 / min(rival.size for rival in self.rivals))

    def features(self, move: UnoMove) -> Features:
        """Describe `move`. A feature that is left out is 0."""
        view, card = self.view, move.card
        rest = list(view.hand)
        if card is None:
            assert view.color
            return {
                move.verb: 1,
                **self._hand(rest, view.color),
                **self._reply(view.top, view.color, rest, self.rivals),
            }
        rest.remove(card)
        color = move.color or color_of(card)
        assert color
        features = self._card(card, rest) | self._hand(rest, color)
        if self.is_duel and face_of(card) in _ACTIONS:
            features |= _extra_turn(card, color, rest)
        else:
            features |= self._reply(card, color, rest, self._movers(card))
        if moves_hands(view, card):
            giver = self.rivals[-1] if move.target is None else self.guesses[move.target]
            features |= {"swap": 1, "swap_gain": math.log(len(rest) / giver.size)}
        return features

    def _movers(self, card: Card) -> list[Guess]:
        """The rivals who move before this seat does again."""
        if face_of(card) == REVERSE:
            return self.rivals[::-1]
        return self.rivals[1:] if face_of(card) in _ACTIONS else self.rivals

    def _card(self, card: Card, rest: list[Card]) -> Features:
        """What is spent."""
        face = face_of(card)
        features: Features = {}
        if face in _ACTIONS:
            features[_ACTIONS[face]] = 1
        if face in (DRAW_TWO, WILD_FOUR):
            features["hits_short_hand"] = 1 / self.rivals[0].size
        if is_wild(card):
            features["wild"] = card == WILD
            features["last_wild"] = not any(map(is_wild, rest))
            features["bluff"] = self.view.rules.challenge and is_bluff(self.view, card)
        else:
            features["face_held"] = any(face_of(held) == face and held != card for held in rest)
            features["twin_held"] = card in rest
            features["face_unseen"] = (SAME_FACE[card] & self.unseen).bit_count() / 8
        return features

    def _hand(self, rest: list[Card], color: Color) -> Features:
        """What is kept, and how it suits the color left in force."""
        colors = [own for card in rest if (own := color_of(card))]
        variety, has_wild = len(set(colors)), len(colors) < len(rest)
        reach = share(answered_by(rest), self.unseen)
        return {
            "colors_held": variety,
            "colors_held_with_wild": variety * has_wild,
            "lone_colors": sum(colors.count(own) == 1 for own in colors),
            "reach": 4 * reach,
            "only_wilds": not colors,
            "color_held": color in colors,
            "color_length": min(colors.count(color), 5) / 2,
            "color_actions": any(color_of(card) == color and face_of(card) in _ACTIONS for card in rest),
            "color_unseen": 4 * share(OF_COLOR[color], self.unseen),
            "backed_actions": sum(
                face_of(card) in _ACTIONS and (own := color_of(card)) is not None and colors.count(own) > 1
                for card in rest
            ),
        }

    def _reply(self, top: Card, color: Color, rest: list[Card], movers: list[Guess]) -> Features:
        """What the rivals can do about it, and whether this seat can then play again."""
        first = movers[0]
        fits, answered = fitting(top, color), answered_by(rest)
        stuck = first.lacks(fits)
        holds_color = any(color_of(card) == color for card in rest)
        follows = stuck * holds_color + (1 - stuck) * share(answered, first.possible & fits & ~WILDS)
        features = {
            "next_stuck": stuck,
            "next_lacks_color": first.lacks(OF_COLOR[color]),
            "next_may_go_out": (1 - stuck) * (first.size == 1),
            "next_named_color": first.named == color,
            "next_abandoned_color": first.abandoned == color,
            "can_follow": follows,
            "can_follow_without_wild": follows * (not any(map(is_wild, rest))),
        }
        if not self.is_duel:
            changes = (SAME_FACE[top] | WILDS) & ~OF_COLOR[color]
            features |= {
                "next_short": 1 / first.size,
                "later_threat": sum((1 - rival.lacks(OF_COLOR[color])) / rival.size for rival in movers[1:]),
                "color_returns": holds_color * math.prod(rival.lacks(changes) for rival in movers),
                "movers": len(movers) / len(self.rivals),
            }
        return features


def _extra_turn(card: Card, color: Color, rest: list[Card]) -> Features:
    """What a second turn in a row is good for."""
    follows = [held for held in rest if color_of(held) == color or face_of(held) == face_of(card)]
    has_wild = any(map(is_wild, rest))
    plain = [held for held in rest if face_of(held) not in _ACTIONS]
    return {
        "again_follows": bool(follows),
        "again_stranded": not follows and not has_wild,
        "again_chains": any(face_of(held) in _ACTIONS for held in follows),
        "again_near_end": len(plain) <= 1 and (bool(follows) or has_wild),
    }
