"""The named features by which the hard level judges a move."""

import math
from collections.abc import Sequence

from game.uno.cards import Card, Color, color_of, face_of, is_number, is_wild
from game.uno.computers.counting import Guess, card_sets, guess_hands, share, unseen_cards
from game.uno.computers.effects import effect_of
from game.uno.computers.options import effect, is_bluff, kept, moves_hands, order_after, sizes_swapped
from game.uno.moves import UnoMove
from game.uno.view import RoundView

Features = dict[str, float]

# The features of partners and multiples, whose weights are the same in every edition.
OF_OPTIONS = frozenset(
    (
        "more_cards",
        "partner_color",
        "partner_color_share",
        "partner_next",
        "partner_next_fits",
        "partner_next_goes_out",
        "partner_sooner",
        "partner_swap",
    )
)


class Outlook:
    """One seat's reading of the table, made once and used for each of its moves."""

    def __init__(self, view: RoundView) -> None:
        self.view = view
        self.sets = card_sets(view)
        self.unseen = unseen_cards(view)
        self.guesses = guess_hands(view, self.unseen)
        self.rivals = self._rivals_among(view.order_of_play)
        self.is_duel = len(self.guesses) == 1
        # Every feature has a weight for each of these: always, as this hand runs out, and as a rival's does.
        self.phases = (1.0, 1 / max(1, len(view.hand) - 1), 1 / min(rival.size for rival in self.rivals))
        self.actions = {card for card in view.hand if self._is_action(card)}

    def features(self, move: UnoMove) -> Features:
        """Describe `move`. A feature that is left out is 0."""
        view, rest = self.view, kept(self.view, move)
        if move.card is None:
            assert view.color
            features = {move.verb: 1.0} | self._hand(rest) | self._color(rest, view.color)
            features |= self._reply(view.top, view.color, rest, self.rivals)
            return features | self._partner(view.top, view.color, view.order_of_play)
        card = move.cards[-1]
        does, color = effect(view, card), move.color or color_of(card)
        movers = [] if does.repeats else order_after(view, card)[does.skips :]
        features = self._card(card, rest) | self._hand(rest)
        if does.flips:
            features |= self._other_side(rest)
        elif color:  # A wild whose color its victim will name has none yet.
            features |= self._color(rest, color) | self._partner(card, color, movers)
            if does.repeats:
                features |= self._extra_turn(card, color, rest)
            else:
                features |= self._reply(card, color, rest, self._rivals_among(movers) or self.rivals)
        if move.more:
            features["more_cards"] = len(move.more)
        if moves_hands(view, card):
            given, received = sizes_swapped(view, move)
            features |= {"swap": 1, "swap_gain": math.log(given / received)}
            if view.partner_hand:
                features["partner_swap"] = move.target == view.partner
        if view.edition.hand_limit:
            features |= self._knockouts(card, rest, view.edition.hand_limit)
        return features

    def _rivals_among(self, seats: Sequence[int]) -> list[Guess]:
        return [self.guesses[seat] for seat in seats if seat != self.view.partner]

    def _is_action(self, card: Card) -> bool:
        """Whether `card` gives its player another turn when only two are left."""
        return effect_of(self.view.rules.edition, card, True).repeats

    def _card(self, card: Card, rest: list[Card]) -> Features:
        """Features of the card that is played."""
        does = effect(self.view, card)
        features: Features = {} if is_number(card) else {does.name: 1}
        if does.hits:
            features["hits_short_hand"] = 1 / self._rivals_among(order_after(self.view, card))[0].size
        if does.sheds:
            features["cards_shed"] = math.log(len(self.view.hand) / (len(rest) + 1))
        if is_wild(card):
            features["last_wild"] = not any(map(is_wild, rest))
            if self.view.edition.face(card).can_be_challenged:
                features["bluff"] = self.view.rules.challenge and is_bluff(self.view, card)
        else:
            features["face_held"] = any(face_of(held) == face_of(card) and held != card for held in rest)
            features["twin_held"] = card in rest
            features["face_unseen"] = (self.sets.same_face[card] & self.unseen).bit_count() / 8
        return features

    def _hand(self, rest: list[Card]) -> Features:
        """Features of the cards that are kept."""
        colors = [own for card in rest if (own := color_of(card))]
        variety, has_wild = len(set(colors)), len(colors) < len(rest)
        return {
            "colors_held": variety,
            "colors_held_with_wild": variety * has_wild,
            "lone_colors": sum(colors.count(own) == 1 for own in colors),
            "reach": 4 * share(self.sets.answered_by(rest), self.unseen),
            "only_wilds": not colors,
            "backed_actions": sum(
                card in self.actions and (own := color_of(card)) is not None and colors.count(own) > 1 for card in rest
            ),
        }

    def _color(self, rest: list[Card], color: Color) -> Features:
        """How the color left in force suits what is kept."""
        suited = [card for card in rest if color_of(card) == color]
        return {
            "color_held": bool(suited),
            "color_length": min(len(suited), 5) / 2,
            "color_actions": not self.actions.isdisjoint(suited),
            "color_unseen": 4 * share(self.sets.of_color[color], self.unseen),
        }

    def _reply(self, top: Card, color: Color, rest: list[Card], movers: list[Guess]) -> Features:
        """What the rivals who move next can do about it, and whether this seat can then play again."""
        sets, first = self.sets, movers[0]
        fits, answered, of_color = sets.fitting(top, color), sets.answered_by(rest), sets.of_color[color]
        stuck = first.lacks(fits)
        holds_color = any(color_of(card) == color for card in rest)
        follows = stuck * holds_color + (1 - stuck) * share(answered, first.possible & fits & ~sets.wilds)
        features = {
            "next_stuck": stuck,
            "next_lacks_color": first.lacks(of_color),
            "next_may_go_out": (1 - stuck) * (first.size == 1),
            "next_named_color": first.named == color,
            "next_abandoned_color": first.abandoned == color,
            "can_follow": follows,
            "can_follow_without_wild": follows * (not any(map(is_wild, rest))),
        }
        if not self.is_duel:
            changes = (sets.same_face[top] | sets.wilds) & ~of_color
            features |= {
                "next_short": 1 / first.size,
                "later_threat": sum((1 - rival.lacks(of_color)) / rival.size for rival in movers[1:]),
                "color_returns": holds_color * math.prod(rival.lacks(changes) for rival in movers),
                "movers": len(movers) / len(self.rivals),
            }
        return features

    def _extra_turn(self, card: Card, color: Color, rest: list[Card]) -> Features:
        """What a second turn in a row is good for."""
        follows = [held for held in rest if color_of(held) == color or face_of(held) == face_of(card)]
        has_wild = any(map(is_wild, rest))
        plain = [held for held in rest if held not in self.actions]
        return {
            "again_follows": bool(follows),
            "again_stranded": not follows and not has_wild,
            "again_chains": not self.actions.isdisjoint(follows),
            "again_near_end": len(plain) <= 1 and (bool(follows) or has_wild),
        }

    def _other_side(self, rest: list[Card]) -> Features:
        """What turning the deck over takes from this seat, and what it gives the leading rival, whose backs show."""
        view = self.view
        backs = min((view.backs[seat] for seat in view.order_of_play if seat != view.partner), key=len)
        return {
            "flip_to_dark": view.side == "light",
            "flip_own_wilds": min(sum(map(is_wild, rest)), 2),
            "flip_own_actions": min(sum(card in self.actions for card in rest), 3),
            "flip_own_colors": len(set(filter(None, map(color_of, rest)))),
            "flip_rival_wilds": min(sum(map(is_wild, backs)), 2),
            "flip_rival_hits": min(sum(effect(view, card).hits for card in backs), 2),
            "flip_rival_actions": sum(map(self._is_action, backs)) / len(backs),
            "flip_rival_colors": len(set(filter(None, map(color_of, backs)))) / len(backs),
        }

    def _knockouts(self, card: Card, rest: list[Card], limit: int) -> Features:
        """Where a full hand is knocked out: how a debt may end, and which cards are kept to escape one."""
        view, does = self.view, effect(self.view, card)
        best_answer = max((view.edition.face(held).draws for held in rest), default=0)
        features: Features = {}
        if not moves_hands(view, card):
            hand_movers = min(sum(map(view.rules.is_hand_mover, rest)), 2)
            features |= {
                "best_answer": best_answer / 4,
                "has_answer": best_answer > 0,
                "hand_movers": hand_movers,
                "hand_movers_behind": hand_movers * math.log((len(rest) + 1) / min(r.size for r in self.rivals)),
            }
        if does.backfires:
            features["backfire_answered"] = best_answer >= does.draws
        elif does.draws:
            victim = self._rivals_among(order_after(view, card))[0]
            sticks = victim.lacks(self.sets.drawing_at_least(does.draws))
            features |= {
                "debt_sticks": sticks,
                "debt_knocks_out": sticks * (victim.size + view.owed + does.draws >= limit),
                "debt_comes_back": (1 - sticks) * (best_answer < does.draws),
            }
        return features

    def _partner(self, top: Card, color: Color, movers: Sequence[int]) -> Features:
        """How the card left on top suits the partner. It counts for more, the closer the partner is to going out."""
        view, hand = self.view, self.view.partner_hand
        if not hand or view.partner not in movers:
            return {}
        suited, is_next = sum(color_of(card) == color for card in hand), movers[0] == view.partner
        fits = is_next and any(view.edition.fits(card, top, color) for card in hand)
        return {
            "partner_color": bool(suited) / len(hand),
            "partner_color_share": suited / len(hand),
            "partner_sooner": 1 / len(hand) / (1 + movers.index(view.partner)),
            "partner_next": is_next,
            "partner_next_fits": fits,
            "partner_next_goes_out": fits and len(hand) == 1,
        }
