"""The generator names each mistake in the data, and finds only literals that every match holds."""
import subprocess
import sys
from pathlib import Path

import pytest

GENERATOR = Path(__file__).parents[3] / "lib/trace/catalogue/generator"
sys.path.insert(0, str(GENERATOR))
from pattern import Pattern  # noqa: E402

FILES = {
    "facts.toml": 'anywhere = []\n[keys]\nsize = { type = "integer", description = "A size." }\n[packages]\n',
    "circumstances.toml": "[medium.tape]\nsigns = ['/dev/st']\nexamples = ['/dev/st0']\n",
    "lines.toml": "alarms = ['^Killed']\n[failing]\nfull = ['Killed']\n",
    "precedence.toml": "complaints = ['error']\norder = ['full']\n",
    "fixes.toml": "[[fix]]\nid = 'free'\ntitle = 'F'\nkinds = ['disk']\npatterns = ['delete']\nexamples = ['delete']",
    "disk.toml": """
[full]
title = "Full"
action = "retry"
patterns = ['disk is full']
facts = ['(?<size>\\d+) left']
advice = ["Free some space."]
examples = ["The disk is full: 0 left"]
[[full.case]]
say = "Only {size} left."
[[full.variant]]
when = ["tape"]
advice = ["Change the tape."]
""",
}


def generate(folder, files):
    for name, content in files.items():
        (folder / name).write_text(content)
    outputs = [folder / name for name in ("tables.c", "examples.c", "depfile")]
    command = [sys.executable, "-B", GENERATOR / "generate.py", folder, *outputs]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("absent", [None, "fixes.toml"])
def test_a_family_is_picked_up_from_the_folder(tmp_path, absent):
    assert generate(tmp_path, {name: text for name, text in FILES.items() if name != absent}).returncode == 0
    assert '"full", "disk", "Full", ACTION_RETRY' in (tmp_path / "tables.c").read_text()
    assert "disk.toml" in (tmp_path / "depfile").read_text()


@pytest.mark.parametrize(
    "file, right, wrong, complaint",
    [
        ("disk.toml", "title =", "titel =", "full: unknown key 'titel'"),
        ("disk.toml", '"Full"', "3", "full: 'title' must be a str"),
        ("disk.toml", '"Full"', '"Full', "line 3"),
        ("disk.toml", '"retry"', '"panic"', "full: there is no action 'panic'"),
        ("disk.toml", "'disk is full'", "'disk (is'", "full: 'disk (is' does not compile"),
        ("disk.toml", "'disk is full'", "'disk|'", "full: 'disk|' matches an empty text"),
        ("disk.toml", "'disk is full'", "'disk|is'", "full: 'disk|is' needs 4 plain characters"),
        ("disk.toml", "'disk is full'", "'disk is slow'", "full: no example matches 'disk is slow'"),
        ("disk.toml", "<size>", "<room>", "full: there is no fact 'room'"),
        ("disk.toml", "{size}", "{room}", "full: there is no fact 'room'"),
        ("disk.toml", "some space", "{size}", "full: advice that quotes a fact belongs in a case"),
        ("disk.toml", '"tape"', '"drum"', "full: there is no circumstance 'drum'"),
        ("disk.toml", '"tape"', '"tape", "tape"', "full: the circumstance 'tape' appears twice"),
        ("circumstances.toml", "st0", "sda", "tape: no example matches '/dev/st'"),
        ("facts.toml", '"integer"', '"bytes"', "size: a key ends in _bytes"),
        ("precedence.toml", "['full']", "[]", "'full' of disk.toml needs a place"),
        ("precedence.toml", "['full']", "['full', 'full']", "'full' appears twice"),
        ("lines.toml", "^Killed", "^Halted", "no example matches '^Halted'"),
        ("fixes.toml", "['disk']", "['disc']", "free: there is no kind or family 'disc'"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, file, right, wrong, complaint):
    result = generate(tmp_path, FILES | {file: FILES[file].replace(right, wrong)})
    assert result.returncode == 1
    assert result.stderr.startswith(f"catalogue: {file}: ")
    assert complaint in result.stderr


@pytest.mark.parametrize(
    "source, literals",
    [
        (r"No \w+ Memory", [" memory"]),
        (r"(?:CUDA|HIP) errors?", ["cuda error", "hip error"]),
        (r"abcd(?:efghijkl)*", ["abcd"]),
        (r"(?:long enough \d+)?tail", ["tail"]),
        (r"(?<!not yet )\bdone(?!, really)", ["done"]),
        (r"size \d+|shape", ["shape", "size "]),
        (r"wording|\d+", []),
        (r"ab[^c]de", []),
    ],
)
def test_literals_are_ones_that_every_match_holds(source, literals):
    assert Pattern(source).literals == literals
