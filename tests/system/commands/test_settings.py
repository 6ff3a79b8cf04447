"""Flags, variables, help, and wrong usage."""
import json
import re

import pytest

from harness import Precedent
from harness.pastes import FORUM, MATMUL

COMMANDS = ["serve", "classify", "run", "sync", "import", "export", "sources", "notes", "health", "manual"]


@pytest.fixture
def offline(tmp_path):
    """For what must end before the database is touched."""
    program = Precedent(tmp_path)
    yield program
    assert not program.data.exists()


def test_help_and_the_manual_cover_every_command_and_flag(offline):
    assert re.findall(r"^  (\w+) ", offline.run("--help").stdout, re.M) == COMMANDS
    manual = offline.run("manual").stdout.replace("\\-", "-")
    for command in COMMANDS:
        text = offline.run(command, "--help").stdout
        assert text.startswith(f"Usage: precedent {command}") and text == offline.run("help", command).stdout
        assert all(flag in manual for flag in re.findall(r"^  (--[\w-]+)", text, re.M))
    assert "Default: 127.0.0.1:8080." in offline.run("serve", "-h").stdout


def test_version(offline):
    assert re.fullmatch(r"precedent \d+\.\d+\.\d+\n", offline.run("--version").stdout)


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        ("", "a command is needed"),
        ("serf", 'no command "serf"'),
        ("--data x serve", "the command comes first"),
        ("serve --source x", "no flag --source"),
        ("serve extra", '"extra"'),
        ("serve --listen", "--listen needs a value"),
        ("serve --listen localhost", "not HOST:PORT"),
        ("serve --listen 127.0.0.1:65536", "not HOST:PORT"),
        ("serve --max-body 1G", '--max-body: "1G" is not a whole number'),
        ("serve --log-format=xml", "not one of text|json"),
        ("serve --data=", "--data: is empty"),
        ("serve --forum ftp://forum.example", "--forum"),
        ("sync", "needs a forum"),
        ("sync --forum http://a.example --rate 0", "--rate"),
        ("sync --forum http://a.example --forum http://a.example/", "given twice"),
        ("sync --sources /nowhere.json", "cannot read /nowhere.json"),
        ("import --name ! topics.json", "a source's name"),
        ("import --source https://a.example", "needs a file"),
        ("sources remove", "remove NAME"),
        ("run --offline", "needs a command"),
        ("classify --label team", "NAME=VALUE"),
        ("classify --format pdf", "not one of text|json|markdown"),
        ("classify --limit 51", "from 0 to 50"),
    ],
)
def test_wrong_usage_says_what_is_wrong(offline, arguments, complaint):
    done = offline.run(*arguments.split(), status=2)
    assert complaint in done.stderr and "--help" in done.stderr and not done.stdout


@pytest.mark.parametrize(
    "arguments, remedy",
    [
        (["--database-url", "postgresql://me:s3cret@localhost/db"], "DATABASE_URL"),
        (["--database-url=postgresql://localhost/db?password=s3cret"], "DATABASE_URL"),
        (["--database-url", "host=localhost password=s3cret"], "DATABASE_URL"),
        (["--api-keys", "s3cret"], "PRECEDENT_API_KEYS"),
        (["--webhook-secret=s3cret"], "PRECEDENT_WEBHOOK_SECRET"),
        (["--password=s3cret"], "no flag --password"),
    ],
)
def test_a_secret_in_a_flag_is_refused_and_not_repeated(offline, arguments, remedy):
    complaint = offline.run("serve", *arguments, status=2).stderr
    assert remedy in complaint and "s3cret" not in complaint


@pytest.mark.parametrize(
    "env, complaint",
    [
        ({"PRECEDENT_RATE": "fast"}, 'PRECEDENT_RATE: "fast"'),
        ({"PRECEDENT_REFRESH": "maybe"}, "neither true nor false"),
        ({"PRECEDENT_API_KEYS": " , "}, "PRECEDENT_API_KEYS: holds no value"),
        ({"PRECEDENT_API_KEYS_FILE": "/nowhere"}, "PRECEDENT_API_KEYS_FILE: cannot read /nowhere"),
        ({"PRECEDENT_API_KEYS_FILE": "/dev/null"}, "is empty"),
    ],
)
def test_a_bad_variable_is_named(offline, env, complaint):
    assert complaint in offline.run("serve", env=env, status=2).stderr


def test_a_flag_beats_its_variable_which_beats_its_file(precedent, tmp_path):
    precedent.load([{**FORUM[0], "id": number, "title": f"Case {number}"} for number in range(1, 9)])
    (tmp_path / "limit").write_bytes(b"\xef\xbb\xbf1\r\n")
    (tmp_path / "url").write_text(precedent.database_url + "\n", encoding="utf-16")
    env = {
        "PRECEDENT_JSON": "true",
        "PRECEDENT_LIMIT_FILE": str(tmp_path / "limit"),
        "DATABASE_URL": "",
        "DATABASE_URL_FILE": str(tmp_path / "url"),
    }

    def listed(*flags, **more):
        reply = json.loads(precedent.run("classify", *flags, input=MATMUL, env=env | more).stdout)
        assert reply["index"]["threads"] == 8
        return len(reply["threads"])

    assert [listed(), listed(PRECEDENT_LIMIT="0"), listed("--limit=1", PRECEDENT_LIMIT="0")] == [1, 0, 1]


def test_a_taken_port_is_reported_before_anything_else(offline, solved):
    assert "Address already in use" in offline.run("serve", "--listen", solved.port, status=1).stderr
