"""Windows's defaults, tried on any system: CRLF in checkouts, and a code page for redirected output."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run_in_cp1252(*arguments, typed="", folder=ROOT, **settings):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"} | settings
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=environment, input=typed, capture_output=True, encoding="utf-8")


def test_the_menu_reads_and_prints_suits():
    result = run_in_cp1252("-m", "game", "menu", typed="1\n♥1\n♥Q\nHQ\n4\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert "'♥1'" in result.stdout
    assert "Goodbye!" in result.stdout


def test_another_tool_names_a_file_in_any_script():
    result = run_in_cp1252("-m", "game", "replay", "記録.jsonl")
    assert "記録.jsonl" in result.stdout + result.stderr
    assert "Traceback" not in result.stderr


def test_wildcard_check_names_a_database_in_any_script(tmp_path):
    result = run_in_cp1252(
        str(ROOT / "bot.py"), "check", folder=tmp_path, DATABASE_URL="sqlite:///記録.db", DISCORD_TOKEN=""
    )
    assert "記録.db will be created" in result.stdout


@pytest.mark.skipif(not shutil.which("git"), reason="Git is not installed")
def test_a_checkout_with_autocrlf_leaves_the_containers_script_as_it_is(tmp_path):
    original = (ROOT / "deploy" / "keep-running.sh").read_bytes()
    script = tmp_path / "keep-running.sh"
    script.write_bytes(original)
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}

    def git(*arguments):
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=tmp_path, env=environment, check=True)

    git("init")
    git("add", ".")
    script.unlink()
    git("checkout", "--", script.name)
    assert script.read_bytes() == original
    assert b"\r" not in original
