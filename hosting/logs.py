"""Logging to standard error, with no secret in it."""

import logging
import re

# Matches an interaction's token in a path, or a password in an address. Errors from libraries may quote either.
_SECRETS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+|(://[^/:@\s]*:)[^@\s]+(?=@)")


def without_secrets(text: str) -> str:
    return _SECRETS.sub(lambda found: f"{found[1] or found[2]}[secret]", text)


class _Redacting(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = without_secrets(super().format(record))
        return line.replace(self._token, "[secret]") if self._token else line


def quiet_libraries() -> None:
    """Keep libraries at WARNING. At DEBUG they log whole payloads and statements, with tokens and hands in them."""
    for name in ("discord", "sqlalchemy", "alembic", "PIL"):
        logging.getLogger(name).setLevel(logging.WARNING)


def start_logging(level: int, token: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    handler.setLevel(level)
    logging.basicConfig(level=level, handlers=[handler])
