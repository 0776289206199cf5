"""`python -m game menu`: the likeness menu at a terminal."""

import argparse
from functools import partial

from game.cli.prompt import ask
from game.likeness.cards import Cards, parse_cards
from game.likeness.scoring import CONTEST_LIMIT, LOOKUP_LIMIT, best_run, format_score, judge

_MENU = """
1. Likeness score
2. Best likeness score
3. Winner of three
4. Exit"""


def run(_args: argparse.Namespace) -> int:
    choices = {"1": _likeness, "2": _best, "3": _winner}
    while True:
        print(_MENU)
        choice = input("Your choice: ").strip().rstrip(".)")
        if choice == "4":
            print("Goodbye!")
            return 0
        if choice in choices:
            choices[choice]()
        else:
            print("That is not one of the choices. Enter 1, 2, 3 or 4.")


def _ask_cards(name: str, limit: int = LOOKUP_LIMIT) -> Cards:
    return ask(f"{name}: ", partial(parse_cards, limit=limit))


def _likeness() -> None:
    first, second = _ask_cards("First sequence"), _ask_cards("Second sequence")
    if len(first) == len(second):
        print(f"Likeness score: {format_score(best_run(first, second).score)}")
    else:
        print(f"Likeness score: -1 (the lengths differ: {len(first)} and {len(second)} cards)")


def _best() -> None:
    cards, golden = _ask_cards("Sequence"), _ask_cards("Golden sequence")
    if len(cards) >= len(golden):
        best = best_run(cards, golden)
        print(f"Best likeness score: {format_score(best.score)} (cards {best.start + 1} to {best.end})")
    else:
        print("Best likeness score: -1 (the sequence is shorter than the golden sequence)")


def _winner() -> None:
    players = {number: _ask_cards(f"Player {number}", CONTEST_LIMIT) for number in (1, 2, 3)}
    contest = ask("Golden sequence: ", lambda text: judge(players, parse_cards(text, CONTEST_LIMIT)))
    for number, best in contest.runs.items():
        print(f"Player {number} scores {format_score(best.score)}")
    print(contest.verdict)
