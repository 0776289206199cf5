"""The one way in which a game, a table or a parser says no."""

from collections.abc import Callable
from enum import Enum

from game.i18n import _


class Reason(Enum):
    """Why something is refused. A member's value is the English text that says what to do instead."""


class Refusal(ValueError):
    """A request that is not allowed. Nothing has changed."""

    def __init__(self, reason: Reason, **facts: str | int) -> None:
        super().__init__(reason.value.format(**facts))
        self.reason = reason
        self.facts = facts

    def explain(self, quote: Callable[[str], str] = str) -> str:
        """Say why, in the current language. Text among the facts is a user's, so it goes through `quote`."""
        facts = {key: quote(fact) if isinstance(fact, str) else fact for key, fact in self.facts.items()}
        return _(self.reason.value).format(**facts)
