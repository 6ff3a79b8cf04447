"""What the packaging repeats or reads of the program stays in step with it. scripts/check-* do the installing."""
import re
import subprocess

import pytest

from harness.paths import BINARIES, ROOT

PROGRAM = str(BINARIES["release"])


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def offered(*words):
    """What Tab offers after the words: the completions, and the kind of path that bash is asked to add."""
    script = """compopt() { echo "<$2>"; }
        source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _precedent "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
    return output("bash", "-c", script, ROOT / "packaging/completion.bash", PROGRAM, *words).split()


@pytest.mark.parametrize("words, expected", [
    (["s"], ["serve", "sync", "sources"]),
    (["--v"], ["--version"]),
    (["serve", "--shutdown-"], ["--shutdown-delay", "--shutdown-grace"]),
    (["sync", "--refresh", "--ra"], ["--rate"]),
    (["serve", "--api"], []),  # a secret is never a flag
    (["serve", "--log-format", ""], ["text", "json"]),
    (["serve", "--log-level", "=", "w"], ["warning"]),
    (["serve", "--data", ""], ["<dirnames>"]),
    (["serve", "--sources", ""], ["<default>"]),
    (["serve", "--rate", ""], []),
    (["classify", "--json", "err"], ["<default>"]),
    (["nonsense", "--l"], []),
])
def test_completion(words, expected):
    assert offered(*words) == expected


def test_completion_knows_every_command_and_flag_in_the_settings_table():
    commands = [word for word in offered("") if not word.startswith("-")]
    flags = {flag for command in commands for flag in offered(command, "--")}
    rows = (ROOT / "server/settings_table.c").read_text().split('\n    {"')[1:]
    assert flags == {"--" + row.split('"')[0] for row in rows if ".is_secret" not in row} | {"--help"}


@pytest.mark.parametrize("path", [".env.example", "compose.yaml", "docker/Dockerfile", "packaging/precedent.env",
                                  "packaging/precedent.service.in"])
def test_variables_are_settings(path):
    text = output(PROGRAM, "serve", "--help")
    known = {flag.upper().replace("-", "_") for flag in re.findall(r"^  (?:--|PRECEDENT_)([\w-]+)", text, re.M)}
    read_by_compose = {"PUBLISH", "REPLICAS", "API_KEY"}
    named = set(re.findall(r"PRECEDENT_([A-Z_]+)", (ROOT / path).read_text()))
    assert named and named <= known | read_by_compose


def test_the_package_has_the_version_of_the_program():
    name, version = re.match(r"(\S+) \((\S+)\)", (ROOT / "debian/changelog").read_text()).groups()
    assert output(PROGRAM, "--version") == f"{name} {version}\n"


def test_the_package_builds_with_the_libraries_that_setup_installs():
    compile_task = re.search(r'\[compile]="(.*?)"', (ROOT / "scripts/setup").read_text(), re.S)[1].split()
    libraries = {name for name in compile_task if "lib" in name} - {"libc6-dev"}  # which is build-essential
    assert libraries == set(re.findall(r"^ (\S*lib[^\s,]+)(?: \(.*\))?,$", (ROOT / "debian/control").read_text(), re.M))
