"""From the night's overview down to one job, and handing on what was learnt: as Markdown, a link or a note."""
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

OOM = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"
XID = "NVRM: Xid (PCI:0000:3b:00): 79, pid=4121, name=python, GPU has fallen off the bus."
MARKUP = "=<img src=x onerror=alert(1)>"
OTHER_ERRORS = 11


def assertion(statement):
    return (f'Traceback (most recent call last):\n  File "train.py", line 9, in load\n    assert {statement}\n'
            "AssertionError\n")


@pytest.fixture(scope="module")
def server(module_precedent):
    server = module_precedent.serve()
    night = [(OOM, "vision", "gpu-1"), (OOM, "vision", "gpu-2"), (OOM, MARKUP, "gpu-1"),
             *[(XID, "speech", "gpu-7")] * 2,
             *((f"ValueError: {MARKUP} lacks {'ab' * i} entirely", "misc", None) for i in range(1, OTHER_ERRORS + 1))]
    for number, (error, team, host) in enumerate(night):
        server.classify({"traceback": f"step 1\n{error}", "labels": {"team": team}, "job_id": f"night-{number}",
                         "keep": True, **({"host": host} if host else {})})
    server.classify({"traceback": OOM, "labels": {"team": "vision"}})
    return server


def test_every_row_opens_what_lies_beneath_it(page, server, tmp_path):
    page.open(server.url, "failures")
    assert page.texts(".tiles dd")[:4] == ["17", "16 kept with their error", "13", "13 new since yesterday"]
    page.find(".more", "10 of 13")
    assert page.find(".sparkline").get_attribute("aria-label").endswith("0, 3")
    _, rows = page.csv("Errors", tmp_path)
    assert (len(rows), sum(int(row[4]) for row in rows[1:])) == (14, 16)

    page.click("gpu-7")
    page.find("h1", "gpu-7")
    assert page.texts(".tiles .value")[:3] == ["2", "2", "1"]
    page.click("night-3")
    page.find(".culprit-box", "gpu-7")
    assert page.cause_line()[0] == "2"

    page.click("Failures")
    page.find("h1", "Our failures")
    page.choose("label", "team")
    assert list(page.chart("Failures over time")) == ["misc", "vision", "speech", MARKUP]
    assert [f"'{MARKUP}", "1", "0"] in page.csv("Failures by team", tmp_path)[1]
    assert not page.has("main img")
    page.find("a.opens", "vision").click()
    page.find(".tiles", "2 kept")
    page.find("a.opens", OOM).click()
    page.find("h2", "The last 14 days")
    assert page.texts(".tiles .value")[0] == "2"
    assert page.find("select[id='filter-label.team']").get_property("value") == "vision"
    page.click("Open the latest job")
    page.find(".input-bar", "night-1")

    page.go("jobs?action=check_node")
    assert page.texts("a.opens") == ["night-4", "night-3"]


def test_the_pages_csv_is_as_harmless_as_the_services(page, precedent):
    server = precedent.serve()
    values = [" =1+1", "a;=1", 'say "a\tb"', "\x1b[2J\x07\x9b", "a\u202eb\u061c\u2028"]
    for number, value in enumerate(values):
        server.classify({"traceback": OOM, "labels": {"n": number, "text": value}})
    served = server.get("/stats/failures", group_by="label.n,label.text", format="csv").text

    page.open(server.url)
    made = page.run("return import('./assets/lib/csv.js').then(({csvFile}) => csvFile(arguments[0]).text())",
                    [[number, value, 1, 0] for number, value in enumerate(values)])
    assert sorted(made.split("\r\n")) == sorted(served.split("\r\n")[1:])


def test_a_diagnosis_is_copied_and_shared_and_nothing_is_kept_before(page, precedent):
    page.expects_refusals = True
    server = precedent.serve("--keep-jobs", "all")
    page.open(server.url)
    page.paste(f"export HF_TOKEN=hf_{'a1B2' * 9}\n{OOM}")
    page.press(Keys.CONTROL, Keys.ENTER)
    page.click("Copy as Markdown")
    page.find("button", "Copied")
    assert OOM in page.clipboard() and "```" in page.clipboard()

    page.click("Share")
    page.find("dialog", "It will store")
    assert server.json("/jobs")["jobs"] == []
    page.click("Keep it and get the link")
    link = page.find("dialog pre").text
    [job] = server.json("/jobs")["jobs"]
    assert link == f"{server.url}/#/jobs/{job['id']}"
    assert [row["count"] for row in server.json("/stats/failures")["rows"]] == [1]

    page.click("See what they will see")
    page.find(".line", "HF_TOKEN=")
    assert page.cause_line() == ("2", OOM)
    assert "a1B2" not in page.find("main").text
    page.click("Delete")
    page.find("dialog .primary").click()
    page.find(".state", "No kept job")
    page.back()
    page.find("[role=alert]", "This job is not kept")

    page.open(precedent.serve("--keep-jobs", "never").url, "?sample=shapes")
    page.click("Share")
    page.click("Keep it and get the link")
    assert "--" not in page.find("dialog [role=alert]").text


def test_a_note_is_written_from_a_diagnosis_edited_from_the_list_and_deleted(page, precedent):
    page.expects_refusals = True
    server = precedent.serve(env={"PRECEDENT_EDITOR_KEYS": "editor"})
    page.open(server.url)
    page.paste(assertion("shard.exists()"))
    page.press(Keys.CONTROL, Keys.ENTER)
    page.click("Write a note")
    page.find("[name=title]:focus").send_keys(MARKUP, Keys.TAB, "Run `remount`, as [we do](https://wiki.example/a).")
    Select(page.find("[name=action]")).select_by_visible_text("Worth a retry")
    page.click("Save")
    page.click("Enter the API key")
    page.press("wrong", Keys.ENTER)
    page.find("[role=alert]", "not saved")
    page.press("editor", Keys.ENTER)
    page.find("dialog:last-of-type [name=title]")
    page.click("Save")

    page.find(".note h3", MARKUP)
    assert page.find(".note a", "we do").get_attribute("href") == "https://wiki.example/a"
    page.find(".summary .badge", "Worth a retry, by our note")
    assert [len(server.classify(assertion(each))["notes"]) for each in ("shard.exists()", "lr > 0")] == [1, 0]

    page.click("Notes")
    page.find(".subject", "shard.exists()")
    page.click("Edit the note")
    Select(page.find("[name=subject]")).select_by_value("phrase")
    page.find("[name=phrase]").send_keys("*****abc", Keys.ENTER)
    page.find("[role=alert]", "“Phrase” must be")
    page.find("[name=phrase]").send_keys(" was evicted", Keys.ENTER)
    page.find(".subject", "*****abc was evicted")
    [note] = server.json("/notes")["notes"]
    assert (note["title"], note["action"], note["traceback"]) == (MARKUP, "retry", None)

    page.click("Delete")
    page.find("dialog .primary").click()
    page.find(".state", "No notes")

    kept = server.classify(OOM, keep="true")
    page.go(f"errors/{kept['error_key']}")
    page.click("Write a note")
    page.find("[name=title]:focus").send_keys("Ask for 80 GB", Keys.TAB, "Use the big queue.")
    page.click("Save")
    page.find(".note", "Use the big queue.")
    page.find(".badge", "Has a note")
