"""The marks and words that people use for suits and ranks, in all of the bot's languages."""

from functools import cache

from game.i18n import N_, in_every_language
from game.typed_text import tokenize

SUITS = "SHDC"
RANKS = "A23456789TJQK"
SUIT_NAMES = dict(zip(SUITS, (N_("Spades"), N_("Hearts"), N_("Diamonds"), N_("Clubs")), strict=True))
SUIT_SYMBOLS = {
    symbol: suit for suit, symbols in zip(SUITS, ("♠♤", "♥♡❤", "♦♢◆◇💎", "♣♧☘🍀"), strict=True) for symbol in symbols
}

# Translators: the four suits of playing cards, in this order. A slash separates the words for one suit.
SUIT_WORDS = N_("spade/spades, heart/hearts, diamond/diamonds, club/clubs/clover/clovers")
# Translators: the thirteen ranks of playing cards, in this order. A slash separates the words for one rank.
RANK_WORDS = N_("ace, two/deuce, three, four, five, six, seven, eight, nine, ten, jack/knave, queen, king")
# Translators: words that join a playing card's rank to its suit, as in "ten of hearts". Any number will do.
LINK_WORDS = N_("of")
# Translators: words that people type before or between playing cards, and that mean nothing. Any number will do.
FILLER_WORDS = N_("and, then, the, an, card, cards, please")


def folded(word: str) -> str:
    """A word in lower case and without accents, as the tables here hold it."""
    return "".join(token.word for token in tokenize(word))


@cache
def suits() -> dict[str, str]:
    """The suit that each word stands for."""
    names = {folded(name): suit for suit in SUITS for name in in_every_language(SUIT_NAMES[suit])}
    return names | _in_order(SUIT_WORDS, SUITS)


@cache
def ranks() -> dict[str, str]:
    """The rank that each word stands for."""
    return _in_order(RANK_WORDS, RANKS)


@cache
def links() -> set[str]:
    return _in_any_order(LINK_WORDS)


@cache
def fillers() -> set[str]:
    return _in_any_order(FILLER_WORDS)


def _in_order(message: str, codes: str) -> dict[str, str]:
    return {
        folded(word): code
        for translation in in_every_language(message)
        for code, words in zip(codes, translation.split(","), strict=True)
        for word in words.split("/")
    }


def _in_any_order(message: str) -> set[str]:
    return {folded(word) for translation in in_every_language(message) for word in translation.split(",")}
