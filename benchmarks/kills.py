"""Kill the bot at random moments in busy play, and check after each restart that nothing is lost or done twice."""

import argparse
import asyncio
import json
import random
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from benchmarks import postgres, seeding
from benchmarks.audit import Audit
from benchmarks.party import Attempt, Party
from benchmarks.process import BotProcess
from benchmarks.standin.server import StandIn
from benchmarks.waiting import within

_DOUBLE_CLICKS = 0.1  # The share of moves that are clicked twice.
_LONGEST_LIFE = 1.0  # Seconds of play before a kill.


class Outcome(NamedTuple):
    kills: int
    moves_confirmed: int
    clicks_cut_off: int  # Clicks on a move that were still unanswered at a kill.
    saved_unconfirmed: int  # Moves for which the kill fell between saving and showing.
    games_finished: int
    faults: list[str]


async def play(party: Party) -> None:
    """Play flat out. A game that ends now waits for the audit before its rematch."""
    if party.is_over:
        await party.step()
    while not party.is_over:
        if (player := party.ready_player) and random.random() < _DOUBLE_CLICKS:
            button = party.choose(player)
            await asyncio.gather(party.play(player, button), party.play(player, button))
        else:
            await party.step()
        await asyncio.sleep(0.005)


async def play_and_kill(bot: BotProcess, parties: Sequence[Party]) -> int:
    """Give the number of clicks on moves that the kill cut off."""
    before = sum(len(party.confirmed) for party in parties)
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(play(party)) for party in parties]
        if not await within(60, lambda: sum(len(party.confirmed) for party in parties) > before):
            raise RuntimeError(f"play did not resume:\n{bot.log}")
        await asyncio.sleep(random.uniform(0, _LONGEST_LIFE))
        bot.kill()
        await asyncio.sleep(0.05)  # What the bot had already sent still reaches the players.
        cut_off = sum(party.clicks_waiting for party in parties)
        for task in playing:
            task.cancel()
    return cut_off


async def run(folder: Path, database_url: str, kills: int, tables: int) -> Outcome:
    async with StandIn() as discord:
        seeding.upload_emojis(discord.world)
        parties = [Party(discord, discord.world.add_channel(), patience=0.1) for _ in range(tables)]
        audit = Audit(database_url, discord.world, parties)
        cut_off = done = 0
        with tqdm(total=kills, unit="kill", disable=None, leave=False) as progress:
            while True:
                with BotProcess(discord, folder, DATABASE_URL=database_url) as bot:
                    await bot.connected()
                    faults = await audit.check()
                    if not faults and done < kills:
                        cut_off += await play_and_kill(bot, parties)
                    if " ERROR " in bot.log:
                        faults.append(f"an error was logged:\n{bot.log}")
                if faults or done == kills:
                    break
                done += 1
                progress.update()
    confirmed: set[Attempt] = {move for party in parties for move in party.confirmed}
    return Outcome(done, len(confirmed), cut_off, len(audit.saved - confirmed), len(audit.finished), faults)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=12, help="all play at once, as fast as they are answered")
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL server, not SQLite")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args(argv)
    if min(args.kills, args.tables) < 1:
        parser.error("--kills and --tables must be above 0")
    with tempfile.TemporaryDirectory() as folder, postgres.database(Path(folder), wanted=args.postgres) as url:
        outcome = asyncio.run(run(Path(folder), url, args.kills, args.tables))
    figures = outcome._asdict()
    print(json.dumps(figures) if args.json else "\n".join(f"{key:24}{value}" for key, value in figures.items()))
    return 1 if outcome.faults else 0


if __name__ == "__main__":
    sys.exit(main())
