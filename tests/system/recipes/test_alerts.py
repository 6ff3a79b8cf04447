"""The shipped Prometheus rules fire when they should, on metrics that exist."""
import re
import subprocess
from pathlib import Path

from harness import ROOT

RULES = ROOT / "docker/alerts.yml"
CASES = Path(__file__).with_name("alerts_test.yml")


def test_each_rule_passes_its_case():
    subprocess.run(["promtool", "test", "rules", CASES], check=True)
    tested = set(re.findall(r"alertname: (\w+)", CASES.read_text()))
    assert set(re.findall(r"alert: (\w+)", RULES.read_text())) == tested


def test_their_metrics_exist(solved):
    offered = set(re.findall(r"^# TYPE (\w+)", solved.get("/metrics").text, re.M))
    assert set(re.findall(r"precedent_\w+", RULES.read_text())) <= offered
