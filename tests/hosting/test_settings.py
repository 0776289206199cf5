"""Settings as hosts really write them."""

import logging
import re
from pathlib import Path

import pytest

import bot
from hosting.logs import _Redacting
from hosting.settings import Settings, environment

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text(encoding="utf-8")
NAMES = re.findall(r"^#?([A-Z_]+)=", EXAMPLE, re.MULTILINE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


def read(content):
    Path(".env").write_bytes(content.encode())
    return Settings.from_env(environment())


@pytest.mark.parametrize(
    "content",
    [
        "DISCORD_TOKEN=a.b$c\nLOG_LEVEL=DEBUG\n",
        '\ufeffDISCORD_TOKEN = "a.b$c" \r\n\r\n LOG_LEVEL= debug \r\n',
        "export DISCORD_TOKEN='Bot a.b$c'  # mine\nlog_level=“Debug”",
    ],
)
def test_a_file_saved_any_way_reads_the_same(content):
    assert read(content) == Settings(token="a.b$c", log_level=logging.DEBUG)


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("HEALTH_PORT", "2")
    assert read("DISCORD_TOKEN=a\nHEALTH_PORT=1") == Settings(token="a", health_port=2)


def test_the_example_documents_every_setting_with_a_value_that_works():
    assert read(EXAMPLE) == Settings()
    assert len(NAMES) == len(Settings.__dataclass_fields__)
    assert read(re.sub(r"^#(?=[A-Z_]+=)", "", EXAMPLE, flags=re.MULTILINE)).shard_ids == (0, 1)


@pytest.mark.parametrize("ids", ["0,1,2", "0-2", "[2, 1, 0]", "0 1 - 2"])
def test_shard_ids(ids):
    assert Settings.from_env({"SHARD_COUNT": "4", "SHARD_IDS": ids}).shard_ids == (0, 1, 2)


@pytest.mark.parametrize("base", ["http://127.0.0.1:1", "http://127.0.0.1:1/api/", "http://127.0.0.1:1/api/v10"])
def test_the_api_base_gets_its_path(base):
    assert Settings.from_env({"DISCORD_API_BASE": base}).api_base == "http://127.0.0.1:1/api/v10"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "DISCORD_TOKEN is not set"),
        (b"DISCORD_TOKEN=top secret", "DISCORD_TOKEN has a space"),
        (b"DATABASE_URL=mysql://me:secret@db/x", "DATABASE_URL must be"),
        (b"LOG_LEVEL=loud", "LOG_LEVEL must be one of"),
        (b"DEV_GUILD_ID=My server", "DEV_GUILD_ID must be"),
        (b"SHARD_COUNT=0", "SHARD_COUNT must be"),
        (b"SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        (b"SHARD_COUNT=2\nSHARD_IDS=1,2", "SHARD_IDS must be"),
        (b"HEALTH_PORT=70000", "HEALTH_PORT must be"),
        (b"DISCORD_API_BASE=proxy", "DISCORD_API_BASE must be"),
        (b"LOG_LEVEL=INFO\n\nDISCORD_TOKEN: secret\n", "line 3 of .env"),
        (b"secret", "line 1 of .env"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_setting_gives_one_line_that_names_it_and_no_secret(content, cause, capsys):
    Path(".env").write_bytes(content)
    assert bot.main([]) == 78
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert "secret" not in line


def test_notepads_extension_is_pointed_out(capsys):
    Path(".env.txt").write_text("DISCORD_TOKEN=a")
    bot.main([])
    assert "rename .env.txt" in capsys.readouterr().err


def test_secrets_stay_out_of_reprs_and_logs():
    assert "secret" not in repr(Settings(token="secret", database_url="postgresql://me:secret@db/x"))
    line = "bot-token /webhooks/1/hook-token/messages/2 /interactions/3/reply-token/callback postgresql://me:pw@db"
    logged = _Redacting("bot-token").format(logging.makeLogRecord({"msg": line}))
    assert logged.endswith(
        "[secret] /webhooks/1/[secret]/messages/2 /interactions/3/[secret]/callback postgresql://me:[secret]@db"
    )
