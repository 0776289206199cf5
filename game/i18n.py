"""Player-facing text in the reader's language, from the gettext catalogs in `locales/`."""

import gettext
import io
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).with_name("locales")
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_language = ContextVar("language", default=ENGLISH)


@cache
def catalog(language: str) -> gettext.NullTranslations:
    """Compile a catalog in memory, so that there is no build step and no binary to go stale."""
    if language == ENGLISH or language not in LANGUAGES:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@cache
def language_for(locale: str) -> str:
    """Choose the closest language to a locale such as `pt-BR` or `es-419`."""
    code = locale.replace("-", "_")
    return next((name for name in (code, code.partition("_")[0]) if name in LANGUAGES), ENGLISH)


class speaking:
    """Translate into `language` inside the `with` block. Every screen does, and a class is cheaper than a generator."""

    def __init__(self, language: str) -> None:
        self._language = language

    def __enter__(self) -> None:
        self._token = _language.set(self._language)

    def __exit__(self, *_error: object) -> None:
        _language.reset(self._token)


def current_language() -> str:
    return _language.get()


def cached_by_language(make: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
    """Like `lru_cache`, for a function whose result also depends on the reader's language."""
    in_language: Callable[..., T] = lru_cache(maxsize=2048)(lambda _code, *args: make(*args))
    return lambda *args: in_language(_language.get(), *args)


def _(message: str) -> str:
    return catalog(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalog(_language.get()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark text for the catalogs, to be translated later with `_`."""
    return message


def in_every_language(message: str) -> set[str]:
    return {catalog(language).gettext(message) for language in LANGUAGES}


def listed(items: list[str]) -> str:
    """Join as in speech: `1, 2 and 4`."""
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])
