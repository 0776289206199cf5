"""Asking at a terminal."""

from collections.abc import Callable
from typing import TypeVar

from game.refusal import Refusal

T = TypeVar("T")


def ask(question: str, read: Callable[[str], T]) -> T:
    """Ask until `read` accepts the answer. The end of input raises `EOFError`."""
    while True:
        try:
            return read(input(question))
        except Refusal as refusal:
            print(refusal.explain(repr))
