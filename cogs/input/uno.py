"""From the options of `/uno` to games and moves, and back to suggestions."""

import contextlib

from discord.app_commands import Choice

from game import interface
from game.i18n import N_
from game.refusal import Reason, Refusal
from game.tables.table import Table
from game.uno import moves
from game.uno.card_parser import read_card, squeeze
from game.uno.cards import COLORS, Card, Color, color_of, is_wild
from game.uno.game import UnoView
from game.uno.moves import UnoMove
from game.uno.narration import card_name
from game.uno.solo import Solo


class OptionReason(Reason):
    SEED_IS_SIMPLE = N_("A seed is for simple UNO. Leave out the seed, or choose the mode simple.")
    SIMPLE_IS_FIXED = N_("Simple UNO has no house rules or extra computers. Leave those out, or play classic.")
    WHICH_COLOR = N_("Say which color that card has, as in `red 5` or `blue skip`.")
    TWO_COLORS = N_("The card and the color option name different colors. Give just one.")


def is_simple(mode: str | None, seed: int | None, *classic_options: object) -> bool:
    if mode == "classic" and seed is not None:
        raise Refusal(OptionReason.SEED_IS_SIMPLE)
    simple = mode == "simple" or seed is not None
    if simple and any(classic_options):
        raise Refusal(OptionReason.SIMPLE_IS_FIXED)
    return simple


def read_play(table: Table, user: int, text: str, color: Color | None, player: int | None) -> UnoMove:
    """The color may be in the text, in its own option, in both, or plain from what `user` can play."""
    view = table.view(user).game
    if not isinstance(view, UnoView):
        raise Refusal(interface.GameReason.OTHER_GAME)
    try:
        card, named = read_card(text)
    except Refusal:
        if not (meanings := _in_each_color(text)):
            raise
        playable = view.round.playable if view.round else ()
        meant = [card for card in meanings if (color_of(card) == color if color else card in playable)]
        if len(meant) != 1:
            raise Refusal(OptionReason.WHICH_COLOR) from None
        card, named = meant[0], None
    if color and (named or color_of(card) or color) != color:
        raise Refusal(OptionReason.TWO_COLORS)
    target = None if player is None else table.seat_of(player)
    if player is not None and target is None:
        raise Refusal(moves.MoveReason.NEEDS_TARGET)
    return UnoMove("play", card, (named or color) if is_wild(card) else None, target)


def _in_each_color(face: str) -> list[Card]:
    """The cards that a face alone, such as `skip` or `5`, may mean."""
    try:
        return [read_card(f"{color} {face}")[0] for color in COLORS]
    except Refusal:
        return []


def suggest(table: Table | None, user: int, typed: str) -> list[Choice[str]]:
    """The cards that `user` could play, narrowed by what they have typed."""
    if table is None or table.seat_of(user) is None:
        return []
    wanted, meant = squeeze(typed), None
    with contextlib.suppress(Refusal):
        meant, _color = read_card(typed)
    return [
        Choice(name=name, value=value)
        for card, name, value in _offered(table.view(user).game)
        if card == meant or wanted in squeeze(name) or squeeze(card).startswith(wanted)
    ]


def _offered(game: object) -> list[tuple[Card, str, str]]:
    """Each card with its name and its value. Simple UNO offers all, since finding the one that fits is the game."""
    if isinstance(game, UnoView) and game.round:
        return [(card, card_name(card), card) for card in game.round.playable]
    if isinstance(game, Solo) and game.duel:
        hand = dict.fromkeys(game.duel.hand)
        return [(card.code, str(card), f"{COLORS[card.value - 1].title()}{card.number}") for card in hand]
    return []
