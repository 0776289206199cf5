"""The `wildcard` command line."""

import argparse
import asyncio
import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

from game.cli import streams
from hosting import check, demo, logs, process
from hosting.process import BotFactory
from hosting.settings import Settings, environment


def main(create_bot: BotFactory, version: str, argv: Sequence[str] | None = None) -> int:
    streams.use_utf8()
    parser = argparse.ArgumentParser(prog="wildcard", description="With no command, run the Discord bot.")
    parser.add_argument("--version", action="version", version=f"wildcard {version}")
    tools = parser.add_subparsers(dest="command", metavar="COMMAND")
    tools.add_parser("demo", help="play in a local browser page, with no token")
    tools.add_parser("check", help="test the settings, the database, the token and the commands")
    tools.add_parser("backup", help="copy a live SQLite database").add_argument("file", type=Path, metavar="FILE")
    args = parser.parse_args(argv)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            return _run(args, create_bot)
    except process.START_FAILURES as error:
        line, status = process.diagnose(error)
        print(line, file=sys.stderr)
        return status
    return 0


def _run(args: argparse.Namespace, create_bot: BotFactory) -> int:
    if args.command == "demo":
        return demo.main(create_bot)
    settings = Settings.from_env(environment())
    if args.command == "check":
        return 0 if asyncio.run(check.check(settings)) else process.EXIT_FAILED
    if args.command == "backup":
        return 0 if check.backup(settings, args.file) else process.EXIT_FAILED
    token = settings.require_token()
    logs.start_logging(settings.log_level, token)
    asyncio.run(process.run(create_bot(settings), token))
    return 0
