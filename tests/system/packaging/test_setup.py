"""scripts/setup, short of installing: scripts/check-fresh covers that."""
import subprocess

import pytest

from harness.paths import ROOT


@pytest.mark.parametrize("tasks", [[], ["build", "nonsense"]])
def test_a_wrong_task_is_refused(tasks):
    done = subprocess.run([ROOT / "scripts/setup", *tasks], capture_output=True, text=True)
    assert done.returncode == 2 and "usage" in done.stderr and "compile" in done.stderr


def set_up(folder, system, *tasks):
    """On a system that has no package yet, and no sudo."""
    (folder / "os-release").write_text(system)
    for name, status in {"dpkg-query": 1, "meson": 0}.items():
        (folder / name).write_text(f"#!/bin/sh\nexit {status}\n")
        (folder / name).chmod(0o755)
    script = folder / "setup"  # not executable, so that it cannot start itself as root
    script.write_text((ROOT / "scripts/setup").read_text())
    return subprocess.run(["/bin/bash", script, *tasks], capture_output=True, text=True,
                          env={"PATH": str(folder), "OS_RELEASE": str(folder / "os-release")})


@pytest.mark.parametrize("system", ['ID="rhel"\nVERSION_ID="9.4"', 'ID=ubuntu\nVERSION_ID="22.04"', "ID=debian", ""])
def test_another_system_gets_a_list(tmp_path, system):
    done = set_up(tmp_path, system, "compile", "build")
    assert done.returncode == 0 and "nothing is installed" in done.stderr
    assert done.stderr.split().count("libmicrohttpd-dev") == 1


@pytest.mark.parametrize("name, version, browser", [
    ("debian", 12, "chromium"), ("debian", 13, "chromium"), ("ubuntu", 24.04, "chromium-browser")])
def test_a_known_system_gets_its_own_packages(tmp_path, name, version, browser):
    said = set_up(tmp_path, f'ID={name}\nVERSION_ID="{version}"\n', "test").stderr
    assert said.startswith("Installing") and browser in said.split()
