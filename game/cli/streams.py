"""The encoding of the standard streams."""

import io
import sys


def use_utf8() -> None:
    """Read and write UTF-8. On Windows a pipe or a file would get a code page, such as cp1252, which has no suits."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
