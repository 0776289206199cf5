"""`python -m game replay`: play records through the rules, and say where they end."""

import argparse
import json
import sys
from pathlib import Path

from game.refusal import Refusal
from game.uno.events import Event
from game.uno.narration import card_name, tell
from game.uno.record import MAX_BYTES, NotARecord, Record, read_record, start_of, steps
from game.uno.state import Round

_OK, _REFUSED, _NOT_A_RECORD = 0, 1, 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a record, as /uno replay hands out")
    parser.add_argument("--story", action="store_true", help="tell the round move by move, instead of as JSON")


def run(args: argparse.Namespace) -> int:
    return max([_replay(path, args.story) for path in args.files])


def _replay(path: Path, story: bool) -> int:
    try:
        with path.open("rb") as file:
            record = read_record(file.read(MAX_BYTES + 1))
        state = start_of(record)
    except OSError as error:
        print(f"{path}: cannot be read: {error.strerror}", file=sys.stderr)
        return _NOT_A_RECORD
    except NotARecord as error:
        print(f"{path}: not a valid record: {error}", file=sys.stderr)
        return _NOT_A_RECORD

    if story:
        _tell_start(record, state)
    done, reason = 0, None
    try:
        for state, events in steps(state, record.moves):  # noqa: B007, B020 (the last state is the result)
            done += 1
            if story:
                print(f"{done}. {_sentences(events)}")
    except Refusal as refusal:
        reason = str(refusal)

    if not story:
        outcome = {"refused": done, "reason": reason} if reason else {"refused": None}
        print(json.dumps(summary(state) | outcome))
    elif reason:
        print(f"{done + 1}. {record.moves[done]!a} is refused: {reason}")
    elif state.winner is not None:
        print(f"Seat {state.winner} wins with {state.points} points.")
    return _REFUSED if reason else _OK


def summary(state: Round) -> dict[str, object]:
    return {
        "hands": state.hands,
        "top": state.top,
        "color": state.color,
        "turn": state.turn,
        "direction": state.direction,
        "owed": state.owed,
        "draw": len(state.draw),
        "discard": len(state.discard),
        "winner": state.winner,
        "points": state.points,
        "places": state.places,
        **{key: getattr(state, key) for key in state.edition.replay_keys},
    }


def _tell_start(record: Record, state: Round) -> None:
    if record.seed_hash:
        print(f"The seed matches the hash shown at the deal, {record.seed_hash}.")
    for seat, hand in enumerate(state.hands):
        dealt = hand if record.position else hand[: record.rules.hand_size]  # A first Draw Two is told below.
        print(f"Seat {seat} holds {', '.join(map(card_name, dealt))}.")
    print(_sentences(list(state.history)) or f"The top card is {card_name(state.top)}.")


def _sentences(events: list[Event]) -> str:
    return " ".join(tell(event, lambda seat: f"Seat {seat}") for event in events)
