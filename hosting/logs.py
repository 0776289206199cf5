"""Logging to standard error, with no secret in it."""

import logging
import re
import threading
from collections import Counter

log = logging.getLogger(__name__)

_FLOOD_LINES, _FLOOD_SECONDS = 5, 10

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


class _FloodFilter(logging.Filter):
    """Lets the first few of each kind of warning through, and then gives the rest as a count every few seconds."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: Counter[str] = Counter()  # By the warning's text, before its arguments are filled in.
        self._lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING or record.name == __name__:
            return True
        with self._lock:
            if not self._seen:
                timer = threading.Timer(_FLOOD_SECONDS, self.report)
                timer.daemon = True
                timer.start()
            self._seen[str(record.msg)] += 1
            return self._seen[str(record.msg)] <= _FLOOD_LINES

    def report(self) -> None:
        with self._lock:
            seen, self._seen = self._seen, Counter()
        for text, count in seen.items():
            if count > _FLOOD_LINES:
                log.warning("%d more in %d seconds like this: %s", count - _FLOOD_LINES, _FLOOD_SECONDS, text)


def quiet_libraries() -> None:
    """Keep libraries at WARNING. At DEBUG they log whole payloads and statements, with tokens and hands in them."""
    for name in ("discord", "sqlalchemy", "alembic", "PIL"):
        logging.getLogger(name).setLevel(logging.WARNING)


def start_logging(level: int, token: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    handler.addFilter(_FloodFilter())
    handler.setLevel(level)
    logging.basicConfig(level=level, handlers=[handler])
