"""UNO in words: the names of cards, and what happened."""

from collections.abc import Callable, Sequence

from game.i18n import N_, _, ngettext
from game.uno.cards import Card, Color, color_of, face_of, is_wild
from game.uno.editions import FACE_NAMES
from game.uno.events import Event, EventKind

COLOR_NAMES: dict[Color, str] = {
    "red": N_("Red"),
    "yellow": N_("Yellow"),
    "blue": N_("Blue"),
    "green": N_("Green"),
    "pink": N_("Pink"),
    "teal": N_("Teal"),
    "orange": N_("Orange"),
    "purple": N_("Purple"),
}


def color_name(color: Color) -> str:
    return _(COLOR_NAMES[color])


def face_name(card: Card) -> str:
    face = face_of(card)
    return _(FACE_NAMES[face]) if face in FACE_NAMES else face


def card_name(card: Card) -> str:
    color = color_of(card)
    # Translators: a card's name, such as "Red 5" or "Blue Skip".
    return _("{color} {face}").format(color=color_name(color), face=face_name(card)) if color else face_name(card)


_TOLD: dict[EventKind, str] = {
    "first": N_("The first card is {card}."),
    "play": N_("{name} played {card}."),
    "jump": N_("{name} jumped in with {card}!"),
    "also": N_("Then {card}."),
    "color": N_("{name} chose {color}."),
    "pass": N_("{name} passed."),
    "skip": N_("{name} was skipped."),
    "again": N_("Everyone else was skipped."),
    "flip": N_("The deck flipped, and shows {card}."),
    "reverse": N_("Play changed direction."),
    "bluff": N_("{name} challenged, and {other} was bluffing!"),
    "honest": N_("{name} challenged, but {other} was honest."),
    "call": N_("{name} called UNO!"),
    "catch": N_("{name} caught {other} with no UNO call!"),
    "swap": N_("{name} swapped hands with {other}."),
    "rotate": N_("Everyone passed their hand on."),
    "reshuffle": N_("The discards were shuffled into a new pile."),
    "timeout": N_("{name} ran out of time."),
    "join": N_("{name} joined."),
    "leave": N_("{name} left."),
    "knockout": N_("{name} is knocked out!"),
    "out": N_("{name} went out!"),
}
_CONSEQUENCES = {
    "also",
    "take",
    "skip",
    "again",
    "flip",
    "shed",
    "knockout",
    "reverse",
    "swap",
    "rotate",
    "reshuffle",
    "out",
}


def tell(event: Event, name_of: Callable[[int], str]) -> str:
    """One sentence for one event."""
    if event.kind in ("draw", "take"):
        text = ngettext("{name} drew {count} card.", "{name} drew {count} cards.", event.count)
    elif event.kind == "shed":
        text = ngettext("{count} more card went with it.", "{count} more cards went with it.", event.count)
    elif event.kind == "play" and event.card and is_wild(event.card) and event.color:
        text = _("{name} played {card} and chose {color}.")
    else:
        text = _(_TOLD[event.kind])
    return text.format(
        name=name_of(event.seat),
        other="" if event.other is None else name_of(event.other),
        card=card_name(event.card) if event.card else "",
        color=color_name(event.color) if event.color else "",
        count=event.count,
    )


def tell_latest(history: Sequence[Event], name_of: Callable[[int], str], lines: int) -> list[str]:
    """The last few moves, oldest first, each on one line with what it caused."""
    told: list[str] = []
    line: list[str] = []
    for event in reversed(history):
        line.insert(0, tell(event, name_of))
        if event.kind not in _CONSEQUENCES:
            told.insert(0, " ".join(line))
            line = []
            if len(told) == lines:
                break
    return told
