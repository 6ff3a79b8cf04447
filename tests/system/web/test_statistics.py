"""The charts, their tables and their files, over a small forum whose figures are known."""
import pytest

from harness import code, topic
from harness.small_forum import OOM, small_forum

RARE = ["IndexError: Target 9 is out of bounds.", "AttributeError: module 'torch' has no attribute 'a'",
        "RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!",
        "KeyError: 'a'", "ModuleNotFoundError: No module named 'a'", "NameError: name 'a' is not defined",
        "FileNotFoundError: [Errno 2] No such file or directory: 'a'", "OSError: [Errno 28] No space left on device",
        "Segmentation fault (core dumped)", "RuntimeError: CUDA error: device-side assert triggered",
        "RuntimeError: CUDA error: an illegal memory access was encountered",
        "RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn",
        "RuntimeError: expected scalar type Long but found Float",
        "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED",
        "RuntimeError: shape '[4, 3]' is invalid for input of size 10"]


@pytest.fixture(scope="module")
def server(module_precedent):
    module_precedent.load(small_forum(chats=6))
    module_precedent.load([topic(i, "Help", code(error)) for i, error in enumerate([OOM, OOM, *RARE], 1)],
                          source="https://other.example")
    return module_precedent.serve()


def test_a_panel_its_table_and_its_file_hold_the_same_rows(page, server, tmp_path):
    page.open(server.url, "stats?source=forum.example")
    assert page.texts(".tiles dd") == ["10", "30%", "3 of 10", "2 h", "from 3 threads", "3.6 h", "from 3 threads"]
    assert page.chart("Errors over time") == {"Memory": {"Jan 2024": 1, "Feb 2024": 0, "Mar 2024": 1},
                                              "Shape": {"Jan 2024": 0, "Feb 2024": 0, "Mar 2024": 2}}
    assert page.chart("Resolution rate") == {"Accepted answer": {"cuda_oom": 100, "matmul_shape": 50}}
    assert page.chart("Time to answer")["Median"] == {"cuda_oom": 3, "matmul_shape": 1}
    assert page.run("return Object.values(Chart.instances).flatMap((chart) => chart.scales.notes?.getLabels() ?? [])"
                    ) == ["2 of 2", "1 of 2", "2 threads", "1 thread"]
    page.click("Show the numbers")
    assert page.texts("details tbody tr:nth-child(2) td") == ["Feb 2024", "0", "0"]

    files = dict(page.csv(title, tmp_path)
                 for title in ("Errors over time", "Resolution rate", "Time to answer", "Common fixes"))
    assert files == {
        "errors-over-time.csv": [["From", "Memory", "Shape"], ["2024-01-01", "1", "0"],
                                 ["2024-02-01", "0", "0"], ["2024-03-01", "1", "2"]],
        "resolution-rate.csv": [["Kind", "Threads", "Resolved", "Rate", "Accepted"], ["cuda_oom", "2", "2", "1", "2"],
                                ["matmul_shape", "2", "1", "0.5", "1"]],
        "time-to-answer.csv": [["Kind", "Threads", "Median (hours)", "90th percentile (hours)"],
                               ["cuda_oom", "2", "3", "3.8"], ["matmul_shape", "1", "1", "1"]],
        "common-fixes.csv": [["Fix", "Threads"], [*page.texts(".fixes h3"), "2"]],
    }


def test_groups_and_intervals_are_chosen_and_a_bar_keeps_the_filters(page, server):
    kinds = sum(row["kind"] != "none" for row in server.json("/stats")["rows"])
    page.open(server.url, "stats")
    page.find(".more", f"12 of {kinds}")
    page.click("Show all")
    rates = page.chart("Resolution rate")["Accepted answer"]
    assert (len(rates), rates["cuda_oom"]) == (kinds, 50)
    assert "None" not in page.find("#filter-family").text

    page.choose("group", "Source")
    page.choose("interval", "Week")
    weeks = page.chart("Errors over time")["forum.example"]
    assert (list(weeks)[:2], sum(weeks.values())) == (["Jan 1, 2024", "Jan 8, 2024"], 4)
    page.click_bar("Resolution rate", 1)
    page.find(".tiles", "3 of 10")
    page.click_bar("Resolution rate", 0)
    page.find(".tiles", "2 of 2")
    assert page.view == "kinds/cuda_oom?source=forum.example"
    page.click("See 2 threads")
    page.find("h2", "2 threads")

    page.go("stats?family=none")
    page.find(".state", "Nothing to chart")
    page.go("stats?days=30")
    page.find(".state", "No threads match")
    assert page.run("return Object.keys(Chart.instances)") == []
