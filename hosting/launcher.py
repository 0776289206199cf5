"""The first code to run, before the second or so that importing the bot takes."""

import os
import runpy
import signal
import sys


def main() -> None:
    """The `wildcard` command, which is `python bot.py`."""
    runpy.run_module("bot", run_name="__main__")


def stop_cleanly_from_now() -> None:
    """Let SIGTERM or Ctrl-C end a starting bot with status 0. Nothing is open yet, and `process.run` takes over.

    The tools, such as `backup`, are left to die by the signal, since status 0 would say that they had finished.
    """
    if len(sys.argv) == 1 and sys.platform != "win32":  # On Windows nothing would take the signals over.
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda _number, _frame: os._exit(0))
