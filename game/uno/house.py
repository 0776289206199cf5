"""House rules and their presets."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Stacking = Literal["off", "same", "rising", "any"]
HAND_SIZES = range(3, 11)


class Rules(Struct, frozen=True, omit_defaults=True):
    """The defaults are the official rules. docs/rules.md explains each field."""

    stacking: Stacking = "off"
    jump_in: bool = False
    seven_zero: bool = False
    draw_until_playable: bool = False
    forced_play: bool = False
    challenge: bool = True
    uno_calls: bool = True
    hand_size: Annotated[int, Meta(ge=HAND_SIZES[0], le=HAND_SIZES[-1])] = 7
    target: Annotated[int, Meta(ge=0)] = 0
    play_on: bool = False

    def __post_init__(self) -> None:
        if self.play_on and self.target:
            raise ValueError("play_on cannot be used with a target")


OFFICIAL = Rules()
PRESETS = {
    "official": OFFICIAL,
    "match": Rules(target=500),
    "party": Rules(stacking="rising", jump_in=True, seven_zero=True),
}
