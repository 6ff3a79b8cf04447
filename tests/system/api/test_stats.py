"""/stats and /stats/fixes, against figures worked out beforehand for a small invented forum."""
import csv
import io

import pytest

from harness import code, post, topic
from harness.pastes import MATMUL, OUT_OF_MEMORY

SMALLER = "<p>Reduce the batch size to 8.</p>"
FORMULA = '=HYPERLINK("x"), out of "memory"'


def asked(number, paste, asked_at, answer=None, answered_at=None, title="Help"):
    replies = [post(answer, created_at=answered_at)] if answer else []
    return topic(number, title, code(paste), *replies, accepted=2 if answer else None, created_at=asked_at)


FIRST = [
    asked(1, OUT_OF_MEMORY, "2024-01-01T00:00:00Z", SMALLER, "2024-01-01T01:00:00Z", FORMULA),  # a Monday; 1 hour
    asked(2, OUT_OF_MEMORY, "2024-01-07T23:00:00Z", SMALLER, "2024-01-08T01:00:00Z", FORMULA),  # that Sunday; 2 hours
    asked(3, OUT_OF_MEMORY, "2024-01-08T00:00:00Z", "<p>It went away.</p>", "2024-01-08T04:00:00Z"),  # 4 hours
    topic(
        4,
        "Help",
        code(OUT_OF_MEMORY),
        post(SMALLER, created_at="2024-02-29T10:00:00Z"),  # confirmed; 10 hours
        post("<p>Thank you, that fixed it!</p>", "asker", "2024-03-09T00:00:00Z"),
        created_at="2024-02-29T00:00:00Z",
    ),
    asked(5, OUT_OF_MEMORY, "2024-02-29T00:00:00Z"),
    asked(6, MATMUL, "2024-02-01T00:00:00Z", "<p>Look again.</p>", "2024-02-01T00:00:00Z"),  # equal times: unknown
]
SECOND = [asked(1, MATMUL, None), asked(2, MATMUL, "2024-02-02T00:00:00Z")]


@pytest.fixture(scope="module")
def server(module_precedent):
    module_precedent.load(FIRST, "https://first.example")
    module_precedent.load(SECOND, "https://second.example")
    return module_precedent.serve()


def table(server, *columns, path="/stats", **query):
    return [tuple(row[column] for column in columns) for row in server.json(path, **query)["rows"]]


def test_figures_by_kind(server):
    assert server.json("/stats") == {
        "threads": 8,
        "accepted": 4,
        "confirmed": 1,
        "fixed": 0,
        "answered": 0,
        "rows": [
            {
                "kind": "cuda_oom",
                "threads": 5,
                "accepted": 3,
                "confirmed": 1,
                "fixed": 0,
                "answered": 0,
                "resolution_rate": 0.8,
                "timed_threads": 4,
                "median_hours_to_answer": 3,
                "p90_hours_to_answer": 8.2,
            },  # of 1, 2, 4, 10: 4 + 0.7 × 6
            {
                "kind": "matmul_shape",
                "threads": 3,
                "accepted": 1,
                "confirmed": 0,
                "fixed": 0,
                "answered": 0,
                "resolution_rate": 0.333333,
                "timed_threads": 0,
                "median_hours_to_answer": None,
                "p90_hours_to_answer": None,
            },
        ],
    }


def test_groups(server):
    assert table(server, "family", "source", "threads", group_by="source, family") == [
        ("memory", "first.example", 5),
        ("shape", "second.example", 2),
        ("shape", "first.example", 1),
    ]
    assert table(server, "threads", "resolution_rate", group_by="none") == [(8, 0.625)]


@pytest.mark.parametrize(
    "interval, periods",
    [
        ("day", [("01-01", 1), ("01-07", 1), ("01-08", 1), ("02-01", 1), ("02-02", 1), ("02-29", 2)]),
        ("week", [("01-01", 2), ("01-08", 1), ("01-29", 2), ("02-26", 2)]),
        ("month", [("01-01", 3), ("02-01", 4)]),
    ],
)
def test_periods(server, interval, periods):
    assert table(server, "time", "threads", group_by="none", interval=interval) == [
        (None, 1),
        *((f"2024-{day}T00:00:00Z", count) for day, count in periods),
    ]


def test_filters(server):
    assert table(server, "kind", "threads", cuda="true") == [("cuda_oom", 5)]
    assert table(server, "kind", "threads", since="2024-02-01", until="2024-02-02") == [("matmul_shape", 2)]
    nothing = server.json("/stats", source="nowhere")
    assert nothing == dict(threads=0, accepted=0, confirmed=0, fixed=0, answered=0, rows=[])


def test_fixes_are_counted_with_examples(server):
    reply = server.json("/stats/fixes")

    assert (reply["resolved"], reply["with_fix"]) == (5, 3)
    assert table(server, "kind", "fix", "count", "share", path="/stats/fixes") == [
        ("cuda_oom", "smaller_batch", 3, 0.75)
    ]
    assert {example["id"] for example in reply["kinds"][0]["fixes"][0]["examples"]} == {1, 2, 4}
    assert server.json("/threads/first.example/1")["answer"]["fixes"] == ["smaller_batch"]


@pytest.mark.parametrize("asking", [{"format": "csv"}, {"headers": {"Accept": "text/csv"}}])
def test_csv_has_the_rows(server, asking):
    reply = server.get("/stats", **asking)
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert reply.text == (
        "kind,threads,accepted,confirmed,resolution_rate,timed_threads,median_hours_to_answer,p90_hours_to_answer,"
        "fixed,answered\r\n"
        "cuda_oom,5,3,1,0.8,4,3,8.2,0,0\r\nmatmul_shape,3,1,0,0.333333,0,,,0,0\r\n"
    )


def test_a_title_that_a_spreadsheet_would_run_is_inert(server):
    [row] = csv.DictReader(io.StringIO(server.get("/stats/fixes", format="csv", resolution="accepted").text))
    assert row["example_title"] == "'" + FORMULA


@pytest.mark.parametrize(
    "target", ["/stats?group_by=kind,nope", "/stats?interval=year", "/stats?format=xml", "/stats/fixes?kind=nope"]
)
def test_a_bad_option_is_refused(server, target):
    assert server.get(target).json["code"] == "invalid_option"
