"""A bot process that starts quickly, because it is forked from one that has already imported the bot."""

import multiprocessing
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from benchmarks.standin.server import StandIn
from benchmarks.waiting import within

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["benchmarks.preloaded", "benchmarks.everyone"])


class ForkedBot:
    """The process starts at once, in `folder`, and is killed at the end of the `with` block."""

    def __init__(self, discord: StandIn, folder: Path, database_url: str) -> None:
        self._gateway, self._identifies = discord.gateway, discord.gateway.identifies
        self._log = folder / "bot.log"
        self._log.write_text("")
        settings = {"DISCORD_TOKEN": discord.world.token, "DISCORD_API_BASE": discord.api_base}
        self._process = _FORKS.Process(target=_run, args=(folder, settings | {"DATABASE_URL": database_url}, self._log))
        self._process.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.kill()

    @property
    def log(self) -> str:
        return self._log.read_text()

    async def connected(self) -> None:
        await within(60, lambda: self._gateway.identifies > self._identifies or not self._process.is_alive())
        if self._gateway.identifies == self._identifies:
            raise RuntimeError(f"the bot did not connect:\n{self.log}")

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


def _run(folder: Path, environment: Mapping[str, str], log: Path) -> None:
    from benchmarks import preloaded  # Here, so that the benchmark's own process does not load the bot.

    preloaded.run_bot(folder, environment, log)
