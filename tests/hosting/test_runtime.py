import platform
import subprocess
import sys
from pathlib import Path

import pytest

# In a process of its own, since it freezes the collector and measures the whole heap.
LEAVE_GAPS_AND_WAIT = """
import asyncio, mmap, pathlib
from hosting import runtime

def resident_mb():
    return int(pathlib.Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6

async def main():
    blocks = [b"x" * 50_000 for _ in range(1000)]
    del blocks[::2]
    before = resident_mb()
    runtime._COLLECT_SECONDS = 0
    collecting = asyncio.create_task(runtime._collect_garbage())
    for _ in range(5):
        await asyncio.sleep(0)
    collecting.cancel()
    print(before - resident_mb())

asyncio.run(main())
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked to hand memory back")
def test_memory_freed_between_live_objects_goes_back_to_the_system():
    project = Path(__file__).parents[2]
    handed_back_mb = float(subprocess.check_output([sys.executable, "-c", LEAVE_GAPS_AND_WAIT], cwd=project))
    assert handed_back_mb > 15  # Of 25 MB freed.
