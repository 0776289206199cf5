"""Each game in a screenful."""

from collections.abc import Mapping

from cogs.screens.markup import link_commands
from cogs.screens.parts import Screen, Style, button, rows, small, text
from cogs.screens.route import Route
from game.i18n import N_, _

_PAGES = {
    "uno": (
        N_("Classic UNO"),
        N_(
            "Be the first to play all your cards, among 2 to 10 people or computers.\n"
            "1. `/uno start` opens a table. Friends click **Join**, and the host clicks **Begin**.\n"
            "2. On your turn, click a card in your private hand, or **Draw**. `/uno play` takes a typed card.\n"
            "3. Click **UNO!** as you go down to one card, or someone may **Catch** you.\n\n"
            "Lost your place? `/uno hand` and `/uno table` bring it back. `/uno rules` explains the rules in force, "
            "and `/uno leave` gets you out. The host has `/uno kick`, `/uno host` and `/uno end`."
        ),
    ),
    "simple": (
        N_("Simple UNO"),
        N_(
            "A small puzzle: your six cards against the computer's six, all face up.\n"
            "1. Use `/uno start` with the mode simple, or with a seed from 1 to 20. `/uno deal` shows a seed's cards.\n"
            "2. Answer the computer's card with one of the same color or number. It answers with its first that fits.\n"
            "3. You win when it cannot answer, and lose when you cannot. If all twelve cards are played, it is a draw."
        ),
    ),
    "carnival": (
        N_("Carnival"),
        N_(
            "A guessing game with playing cards, for 1 to 10 players.\n"
            "1. `/carnival` opens a round. Friends click **Join**.\n"
            "2. Everyone picks up to 10 cards in secret, and locks in.\n"
            "3. The bot or the host picks a golden sequence. Your best unbroken run is scored against it, "
            "and the highest likeness wins."
        ),
    ),
    "likeness": (
        N_("Likeness"),
        N_(
            "Two rows of playing cards score the share of places with the same suit, plus 1 for each identical card. "
            "Type cards like `DA H5 S10` or `A♦ 5♥ 10♠`.\n"
            "- `/likeness` compares two rows of the same length.\n"
            "- `/best` finds the run that is most like a golden sequence.\n"
            "- `/winner` judges a contest of up to ten players.\n"
            "- `/menu` offers all three as forms."
        ),
    ),
}


class HelpPage(Route, frozen=True, tag="help"):
    topic: str


def page(topic: str, command_ids: Mapping[str, int]) -> Screen:
    title, body = _PAGES[topic]
    more = small(_("Also: `/stats`, `/leaderboard`, `/settings` and `/privacy`."))
    tabs = [
        button(_(name), HelpPage(key), Style.BLUE if key == topic else Style.GRAY)
        for key, (name, _body) in _PAGES.items()
    ]
    return Screen(
        [
            text(f"## {_(title)}", link_commands(_(body), command_ids)),
            text(link_commands(more, command_ids)),
            *rows(tabs),
        ]
    )
