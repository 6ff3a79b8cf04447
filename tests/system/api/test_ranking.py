"""Which threads are shown, what an answer keeps, paging a search, and fitting the weights."""
import json
import re
import subprocess
from pathlib import Path

import pytest

from harness import code, topic

ROOT = Path(__file__).parents[3]
SYMPTOM = "RuntimeError: CUDA error: device-side assert triggered"
NO_ATTRIBUTE = "AttributeError: '{}' object has no attribute '{}'"
NAMES = ["corpus", "loader", "sampler", "tokenizer", "encoder", "decoder", "critic", "buffer"]
ANSWER = (
    '<p>Apply <a href="https://code.example/commit/1">this commit</a>, not <a href="javascript:x()">that</a>.</p>'
    '<ol><li>Rebuild.</li></ol><p><img src="https://code.example/a.png"></p><pre><code>make()</code></pre>'
)


def ids(reply):
    return [thread["id"] for thread in reply["threads"]]


@pytest.fixture(scope="module")
def server(module_precedent):
    module_precedent.load(
        [
            topic(1, "It stops", code(SYMPTOM), ANSWER, accepted=2),
            topic(2, "Validation accuracy stays flat", "<p>Why?</p>", "<p>Shuffle the data.</p>", accepted=2),
            *(
                topic(10 + i, f"Trouble {i}", code(NO_ATTRIBUTE.format(name.title(), name)), ANSWER, accepted=2)
                for i, name in enumerate(NAMES)
            ),
        ]
    )
    return module_precedent.serve()


def test_related_gives_back_the_threads_that_are_unlikely_to_help(server):
    paste = NO_ATTRIBUTE.format("Planner", "horizon")
    assert ids(server.classify(paste)) == []
    assert len(ids(server.classify(paste, related="true"))) == 5
    assert len(ids(server.classify({"traceback": paste, "related": True}))) == 5


def test_a_line_finds_its_thread_with_an_exit_code_too(server):
    assert ids(server.classify("my validation accuracy stays flat", exit_code=1)) == [2]


def test_a_precedent_is_one_in_any_source_and_of_a_symptom_too(server):
    server.classify(SYMPTOM, source="elsewhere.example", **{"label.case": "symptom"})
    rows = server.json("/stats/failures", group_by="label.case")["rows"]
    assert {"label.case": "symptom", "count": 1, "without_precedent": 0} in rows


def test_answers_and_posts_keep_links_images_and_numbers(server):
    [hit] = server.classify(SYMPTOM)["threads"]
    blocks = hit["answer"]["blocks"]
    assert blocks == [
        {
            "type": "text",
            "text": "Apply this commit (https://code.example/commit/1), not that.",
            "spans": [
                {"text": "Apply "},
                {"text": "this commit", "url": "https://code.example/commit/1"},
                {"text": ", not that."},
            ],
        },
        {"type": "text", "text": "1. Rebuild."},
        {"type": "link", "text": "https://code.example/a.png"},
        {"type": "code", "text": "make()"},
    ]
    post = server.json("/threads/forum.example/1")["posts"][1]
    assert post["blocks"] == blocks
    assert post["text"] == hit["answer"]["excerpt"] == "\n\n".join(block["text"] for block in blocks)


def test_a_search_is_paged(server):
    pages = [server.json("/search", q="trouble", limit=3)]
    while pages[-1]["next"]:
        pages.append(server.json("/search", q="trouble", limit=3, cursor=pages[-1]["next"]))
    assert [(len(page["threads"]), page["total"]) for page in pages] == [(3, 8), (3, 8), (2, 8)]
    assert [each for page in pages for each in ids(page)] == ids(server.json("/search", q="trouble"))
    assert server.get("/search", q="trouble", cursor="nonsense").status == 400


def test_the_fit_learns_from_grades_and_writes_every_weight(server, tmp_path):
    cases = [
        {
            "id": name,
            "text": NO_ATTRIBUTE.format(name.title(), name),
            "grades": {str(10 + i): 2 * (other == name) for i, other in enumerate(NAMES)},
        }
        for name in NAMES
    ]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    command = [ROOT / "scripts/fit", tmp_path / "cases.jsonl", "--url", server.url, "--output", tmp_path / "weights.h"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def weights(path):
        return dict(re.findall(r"(\w+)(?:\] =)? (-?[\d.]+)F", path.read_text()))

    fitted, shipped = weights(tmp_path / "weights.h"), weights(ROOT / "lib/search/rank/weights.h")
    assert "100.0% of 8     shown threads that help" in report
    assert float(fitted["FEATURE_SAME_MESSAGE"]) > 1
    assert list(fitted) == list(shipped)
    assert fitted["LEAST_CHANCE"] == shipped["LEAST_CHANCE"]
