"""The game as one table plays it, in words. Only what holds there is said, so nothing has to be taken back."""

from collections.abc import Iterator

from cogs.screens.parts import Part, small, text
from game.i18n import N_, _
from game.tables.setup import Setup
from game.uno.cards import Card, face_of, is_number
from game.uno.editions import EDITIONS, Edition
from game.uno.house import Rules
from game.uno.narration import face_name
from game.uno.rule_names import NAMES, Choice, clock_name, hand_size_name, match_name

# Translators: what a card does. It follows the card's name and a colon.
_EFFECTS = {
    "S": N_("The next player misses a turn."),
    "R": N_("Play changes direction. Between two players, it skips."),
    "E": N_("You play again."),
    "F": N_("Every card turns over, to the light side or the dark."),
    "A": N_("All your cards of its color go with it."),
    "W": N_("It fits any card, and you name the color."),
    "WC": N_("You name a color. The next player draws until it comes, and misses a turn."),
    "WR4": N_("Play also changes direction. Between two players, the 4 cards come back to you."),
    "WX": N_("The next player names a color, draws until it comes, and misses a turn."),
}
# Translators: what a house rule does. It follows the rule's name and a colon.
_MEANINGS: dict[Choice, str] = {
    ("stacking", "same"): N_("Instead of drawing, pass the total on with the same kind of draw card."),
    ("stacking", "rising"): N_("Instead of drawing, pass the total on with a draw card as big as the last, or bigger."),
    ("stacking", "any"): N_(
        "Instead of drawing, pass the total on with a draw card as big as the last, or bigger, "
        "or with a smaller one of the color in force."
    ),
    ("jump_in", True): N_("Play the very card that is on top, even out of turn."),
    ("seven_zero", True): N_("A 7 swaps hands with a player you choose. A 0 passes all hands on."),
    ("challenge", False): N_("A wild draw card cannot be challenged."),
    ("uno_calls", False): N_("UNO is called for you, and nobody can be caught."),
    ("multiples", True): N_("Play cards with the same number together. The first must fit; the last sets the color."),
    ("partners", True): N_("4, 6, 8 or 10 play in pairs. Partners sit opposite and see each other's cards."),
    ("latecomers", True): N_("Anyone may join a game in progress, with a fresh hand."),
}
# By whether a draw goes on until a card fits, and whether such a card must be played.
_DRAWING = {
    (False, False): N_("Or draw one card, which you may play if it fits."),
    (True, False): N_("If you draw, you go on until a card fits, and may play it."),
    (False, True): N_("If you can play, you must. If not, draw one card, and play it if it fits."),
    (True, True): N_("If you can play, you must. If not, draw until a card fits, and play it."),
}


def explanation(setup: Setup, seed_hash: str = "") -> Part:
    """All the rules in force. `seed_hash` is the hash of the round's shuffle, once there is one."""
    rules, edition = setup.rules.in_force, EDITIONS[setup.rules.edition]
    house = [choice for choice in _MEANINGS if choice in setup.in_force.items()]
    pace = f"{hand_size_name(rules.hand_size)} · {clock_name(setup.options.clock)}"
    proof = _("Shuffle hash, which `/uno replay` lets you check after the round: {hash}")
    return text(
        f"### {_('Rules')} · {_(edition.title)}",
        " ".join(_aim(rules, edition)),
        " ".join(_turn(rules, edition)),
        *card_effects(edition),
        *_challenge(rules),
        *(_entry(_(NAMES[choice]), _(_MEANINGS[choice])) for choice in house),
        small(f"{pace}. {_('Three time-outs in a row remove a player.')}"),
        small(seed_hash and proof.format(hash=f"`{seed_hash}`")),
    )


def card_effects(edition: Edition, unlike: Edition | None = None) -> list[str]:
    """A line for each action card of `edition`, leaving out those that `unlike` has too."""
    cards = [card for card in _action_cards(edition) if not (unlike and face_of(card) in unlike.faces)]
    lines = [_entry(face_name(card), _(_EFFECTS[face_of(card)])) for card in cards if face_of(card) in _EFFECTS]
    if draws := [face_name(card) for card in cards if edition.face(card).draws]:
        lines.insert(0, _entry(", ".join(draws), _("The next player draws that many and misses a turn.")))
    return lines


def _action_cards(edition: Edition) -> list[Card]:
    return list({face_of(card): card for card in edition.cards if not is_number(card)}.values())


def _aim(rules: Rules, edition: Edition) -> Iterator[str]:
    if rules.partners:
        yield _("A pair wins the round when either partner has no cards left.")
    else:
        yield _("The first player with no cards left wins the round.")
    if edition.hand_limit:
        mercy = _("Anyone who holds {limit} cards is out, and the last player left wins too.")
        yield mercy.format(limit=edition.hand_limit)
    if rules.play_on:
        yield f"**{_(NAMES['play_on', True])}**."
        yield _("The round goes on until everyone has a place.")
    if rules.target:
        yield f"**{match_name(rules.target)}**."
        points = [edition.face(card).points for card in _action_cards(edition)]
        scoring = _("A round's winner scores the rivals' cards: numbers at face value, the others {least} to {most}.")
        yield scoring.format(least=min(points), most=max(points))
    if rules.target and edition.knockout_points:
        yield _("Each rival who was knocked out adds {points}.").format(points=edition.knockout_points)


def _turn(rules: Rules, edition: Edition) -> Iterator[str]:
    yield _("On your turn, match the top card's color, number or symbol, or play a wild and name a color.")
    yield from (f"**{_(NAMES[key, True])}**." for key in ("draw_until_playable", "forced_play") if getattr(rules, key))
    yield _(_DRAWING[rules.draw_until_playable, rules.forced_play])
    if rules.uno_calls:
        yield _("Call UNO as you go down to one card: if you are caught first, you draw 2.")
    if edition.is_two_sided:
        yield _("Cards have two sides. You can see the backs of everyone's cards but your own.")


def _challenge(rules: Rules) -> Iterator[str]:
    if rules.challenge:
        meaning = _(
            "A wild draw card is a bluff if its player held the color that it was played on. Challenge a bluff, and "
            "they draw instead of you. If it was no bluff, you draw 2 extra."
        )
        yield _entry(_("Challenge"), meaning)


def _entry(name: str, meaning: str) -> str:
    # Translators: a line of the rules: the name of a card or a rule, and what it does.
    return "- " + _("**{name}**: {meaning}").format(name=name, meaning=meaning)
