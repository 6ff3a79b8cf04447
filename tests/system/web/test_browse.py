"""Threads, kinds, charts and sources, over a small forum whose figures are known."""
import html
import json

import pytest
from selenium.webdriver import Keys

from harness import code, post, topic
from harness.small_forum import OOM, SHAPES, small_forum
from standin import Forum, StandIn

FILLERS = 26
MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'


@pytest.fixture(scope="module")
def server(module_precedent):
    module_precedent.load(small_forum(chats=FILLERS))
    return module_precedent.serve()


def test_lists_and_searches_are_paged_both_ways(page, server):
    page.open(server.url, "kinds")
    for view, rows, total in [("threads", ".rows h3", FILLERS + 4), ("threads?q=chat", ".thread h3", FILLERS)]:
        page.go(view)
        first = page.texts(rows)
        page.find(".section-title", f"{total} threads")
        page.click("Next page")
        page.find(".pager", f"26 to {total} of {total}")
        assert len(set(first + page.texts(rows))) == total

        page.driver.refresh()
        page.click("Previous page")
        page.find(".pager", f"1 to 25 of {total}")
        assert page.texts(rows) == first


def test_filters_live_in_the_address_and_back_returns_the_focus(page, server):
    page.open(server.url, "threads")
    page.find("#filter-kind").send_keys("matmul_shape")
    page.find("h2", "2 threads")
    assert page.view == "threads?kind=matmul_shape"
    assert page.has("#filter-kind:focus")
    page.choose("resolution", "Unresolved")
    page.driver.refresh()
    assert page.texts(".rows h3") == ["Trouble 4"]
    page.back()
    page.find("h2", "2 threads")

    page.find("a", "Trouble 3").send_keys(Keys.ENTER)
    page.find(".post")
    page.back()
    assert page.focused().text == "Trouble 3"


def test_words_and_filters_keep_each_other(page, server):
    page.open(server.url, "kinds")
    page.press("/")
    page.find("#search:focus").send_keys("shapes multiplied")
    page.choose("resolution", "Resolved")
    assert page.texts(".thread h3") == ["Trouble 3"]
    assert page.view == "threads?q=shapes+multiplied&resolution=resolved"

    page.click("Trouble 3")
    page.click("Threads matching “shapes multiplied”")
    page.find("#search").send_keys(Keys.CONTROL, "a", Keys.NULL, "chat", Keys.ENTER)
    page.find(".state", "Nothing matches")
    page.click(f"{FILLERS} unresolved threads")
    page.find(".thread", "Chat")
    page.find("#search").send_keys(Keys.CONTROL, "a", Keys.NULL, "zzzqqq", Keys.ENTER)
    page.find(".state", "Try other words")
    assert page.view == "threads?q=zzzqqq"

    page.find("#search").clear()
    page.choose("kind", "cuda_oom")
    assert page.view == "threads?kind=cuda_oom"


def test_from_the_kinds_to_a_kind_to_a_thread(page, server):
    kind = server.json("/kinds/cuda_oom")
    page.open(server.url, "kinds")
    assert len(page.texts(".kind-row")) == len(server.json("/kinds")["kinds"])
    for words, first in [("mat1 and mat2", "matmul_shape"), ("device-side assert", "device_side_assert"),
                         ("segfault", "native_crash"), ("KeyError", "missing_key"),
                         ("nccl timeout", "collective_timeout"), (SHAPES, "matmul_shape"), ("cuda_oom", "cuda_oom")]:
        page.find("input[type=search]").send_keys(Keys.CONTROL, "a")
        page.paste(words)
        assert page.texts(".kind-row .kind")[0] == first, words

    page.click(kind["title"])
    assert page.texts(".tiles dd") == ["2", "100%", "2 of 2", "3 h", "from 2 threads", "3.8 h", "from 2 threads"]
    assert page.texts(".fixes h3") == [fix["title"] for fix in kind["fixes"]] != []

    page.resize(360, 700)
    assert page.find(".fixes").rect["y"] < page.find(".thread").rect["y"]

    page.find(".thread a", "Trouble 1").click()
    assert page.texts(".post pre") == [OOM]
    page.find(".post.solution", "Reduce the batch size.")
    page.find("aside", "Trouble 2")
    assert page.driver.title == "Trouble 1 · precedent"

    page.go("kinds/child_failed")
    page.find(".preface", "symptom")
    assert "this text" not in page.find("main").text


def test_an_answer_that_is_no_post_of_the_issue_is_shown_after_them(page, precedent):
    home = "https://github.com/acme/trainer"
    issue = {"title": "Training stops", "state": "closed", "body": OOM, "comments": []}
    precedent.run("import", "--source", home, "-", input=json.dumps([
        issue | {"number": 1, "closing_change": {"html_url": f"{home}/pull/9", "title": "Free the cache"}},
        issue | {"number": 2, "comments": [{"body": "Duplicate of #1", "author_association": "MEMBER"}]},
    ]))
    page.open(precedent.serve().url, "threads/github.com-acme-trainer/2")
    assert page.texts(".solution .prose") == ["Fixed by pull request #9: Free the cache"]

    page.click("Whole answer in #1")
    page.find("#post-1:focus", OOM)
    assert page.texts(".solution .prose") == ["Fixed by pull request #9: Free the cache"]
    assert page.find(".solution a", "The change").get_attribute("href") == f"{home}/pull/9"


def test_a_crawls_progress_is_kept_current(page, precedent):
    with StandIn(Forum(topics=5)) as site:
        sync = ["sync", "--forum", site.url, "--rate", 1000]
        precedent.run(*sync, "--max-topics", 2, status=None)
        page.open(precedent.serve().url, "sources")
        page.find(".panel", "3 topics to fetch")
        assert page.find("progress").get_property("position") == pytest.approx(2 / 5)
        page.find("#notice", "first crawl")

        precedent.run(*sync)
        assert "5 threads" in page.find(".panel", "Up to date").text


def test_a_forums_text_stays_text(page, precedent):
    text = f"<p>{html.escape(MARKUP)} Reduce the batch size. See javascript:alert(1) or https://docs.example/a.</p>"
    error = f"{OOM} {MARKUP}"
    precedent.load([topic(1, MARKUP, code(error), post(text + code(MARKUP), username=MARKUP), accepted=2)])
    precedent.sql("UPDATE sources SET url = 'javascript:alert(1)//'")
    server = precedent.serve()
    assert server.json("/threads")["threads"][0]["answer"]["url"].startswith("javascript:")
    page.open(server.url)
    page.paste(error)
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find("mark", MARKUP)

    for view in ("threads", "", "threads?q=batch", "kinds/cuda_oom", "stats", "threads/forum.example/1", "sources"):
        page.go(view)
        page.find("main", "forum.example" if view == "sources" else MARKUP)
        assert not page.has("main img, main script")
        links = page.run("return [...document.querySelectorAll('main a')].map((a) => a.getAttribute('href'))")
        assert {link for link in links if not link.startswith("#/")} <= {"https://docs.example/a"}
