"""The coach: a hint for a seat on turn, and the review of a round. docs/coach.md says how well it judges."""

from game.uno.computers.coach.hints import Advice, hint
from game.uno.computers.coach.reviews import Mistake, Review, review
from game.uno.computers.coach.tips import Tip
from game.uno.computers.learned import is_trained_for as is_coached

__all__ = ["Advice", "Mistake", "Review", "Tip", "hint", "is_coached", "review"]
