"""What a caller knows of a job beside its files, and the reports on a job."""
import pytest

STEPS = "".join(f"2026-03-02 10:00:{step} INFO step {step} loss 0.4\n" for step in range(10, 30))
TRACEBACK = 'Traceback (most recent call last):\n  File "train.py", line 9, in <module>\n'


def failure_of_rank_2(message):
    def report(rank, error):
        return "".join(f"[rank{rank}]: {line}\n" for line in f"{TRACEBACK}{error}".splitlines())

    lost_peer = "RuntimeError: Connection closed by peer [10.0.0.7]:41234"
    return report(2, f"ValueError: {message}") + "".join(report(rank, lost_peer) for rank in (0, 1, 3))


@pytest.mark.parametrize(
    "state, outcome, kind",
    [
        ("timeout", "stopped", "job_timeout"),
        ("OOMKilled", "failed", "host_oom"),
        ("Evicted", "stopped", "job_stopped"),
        ("COMPLETED", "succeeded", "none"),
        ("a word of another scheduler", "unknown", "none"),
    ],
)
def test_the_state_speaks_when_the_log_is_silent(solved, state, outcome, kind):
    reply = solved.classify(STEPS, state=state)

    assert (reply["outcome"], reply["kind"]) == (outcome, kind)
    assert bool(reply["advice"]) == (outcome != "succeeded")


@pytest.mark.parametrize("start, fate", [("2026-03-02T10:00:00Z", "earlier_run"), ("2026-03-01T00:00:00Z", "fatal")])
def test_an_error_from_before_the_start_is_an_earlier_runs(solved, start, fate):
    reply = solved.classify(f"{TRACEBACK}KeyError: 'x'\n2026-03-01 08:00:00 INFO closing\n", started_at=start)

    assert [error["fate"] for error in reply["errors"]] == [fate]


@pytest.mark.parametrize("start", ["yesterday", "2026-13-01T00:00:00Z", "1772445600"])
def test_a_start_that_is_no_time_is_refused(solved, start):
    reply = solved.request("POST", "/classify", STEPS.encode(), started_at=start)

    assert reply.status == 400
    assert "started_at" in reply.text


def test_the_host_places_the_culprit(solved):
    culprit = solved.classify(failure_of_rank_2("no price"), host="orion")["culprit"]

    assert (culprit["rank"], culprit["host"]) == (2, "orion")


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_report_leads_with_outcome_culprit_and_evidence(solved, form):
    report = solved.request("POST", "/classify", failure_of_rank_2("no price").encode(), format=form, host="orion").text

    places = [report.index(part) for part in ("Failed", "rank 2 on orion", "rank 2 reported the cause", "no price")]
    assert places == sorted(places)
    assert "Failed" in report.splitlines()[0]


def test_a_logs_text_stays_text_in_markdown(solved):
    log = failure_of_rank_2("no ``` <b>price</b>")
    report = solved.request("POST", "/classify", log.encode(), format="markdown", host="*a*[b](c)").text

    assert "````text\nValueError: no ``` <b>price</b>\n````\n" in report
    assert r"rank 2 on \*a\*\[b\](c)" in report
