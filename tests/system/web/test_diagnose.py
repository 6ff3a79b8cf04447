"""From a paste, or from dropped logs, to a diagnosis."""
import gzip

import pytest
from selenium.webdriver import Keys

from harness import code, topic

OOM = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"
PASTE = f"""

step 1 <b>loss</b> 2.3
Traceback (most recent call last):
  File "train.py", line 31, in step
    logits = model(batch)
{OOM}

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "train.py", line 60, in <module>
    step()
RuntimeError: the step failed
"""
FIX = "loader = DataLoader(\n    data, batch_size=8)\n\nfor batch in loader:\n    step(batch)"


@pytest.fixture(scope="module")
def server(module_precedent):
    answer = f"<p>Reduce the batch size, with batch_size=8 in the loader:</p>{code(FIX)}<p>That is all it takes.</p>"
    module_precedent.load([topic(1, "Memory runs out", code(OOM), answer, accepted=2),
                           topic(2, "Nobody knows", code(OOM))])
    return module_precedent.using("release").serve()


def failures(server):
    return sum(row["count"] for row in server.json("/stats/failures")["rows"])


def marked(page, role):
    """The number and the text of the line that has the role's mark."""
    return page.texts(f".line.{role} .line-number")[0], page.texts(f".line.{role} mark")[0].removeprefix(role)


def test_a_paste_gets_its_cause_chain_facts_advice_and_threads(page, server):
    diagnosis = server.classify(PASTE, record="false")
    page.open(server.url)
    page.paste(PASTE)
    page.press(Keys.CONTROL, Keys.ENTER)

    page.find("h1", diagnosis["title"])
    assert marked(page, "cause") == ("7", OOM)
    page.find(".line", "step 1 <b>loss</b> 2.3")
    page.find(".summary", "train.py:31 in step")
    assert page.texts(".chain .message") == [OOM, "RuntimeError: the step failed"]
    assert page.find(".facts div", "Requested").text == "Requested\n2 GiB"
    assert len(page.texts(".advice li")) == len(diagnosis["advice"]) > 0
    assert page.texts(".thread h3") == ["Memory runs out"]
    assert page.texts(".thread pre") == [FIX]
    assert page.find(".thread a", "The original").get_attribute("href") == "https://forum.example/t/topic-1/1/2"

    page.click("line 14")
    assert "the step failed" in page.driver.switch_to.active_element.text
    page.find(".code button").send_keys(Keys.ENTER)
    page.find(".code button", "Copied")
    assert page.run("return navigator.clipboard.readText()") == FIX

    page.click("Whole answer")
    page.find(".post.solution:focus")
    page.driver.back()
    assert marked(page, "cause") == ("7", OOM)


def test_a_failure_counts_once_however_often_it_is_sent(page, server):
    before = failures(server)
    page.open(server.url)
    page.paste(PASTE)
    page.find(".composer .primary").click()
    page.click("Include 1 unsolved thread")
    page.find(".thread", "Nobody knows")
    page.click("Edit")
    assert page.find("#paste").get_property("value") == PASTE
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find(".summary")
    assert failures(server) == before + 1

    page.click("New diagnosis")
    page.press("KeyError: 'label'", Keys.CONTROL, Keys.ENTER)
    page.find(".state", "No precedent")
    assert failures(server) == before + 2


def test_each_sample_finds_an_example_and_counts_as_no_failure(page, precedent):
    server = precedent.serve()
    page.open(server.url)
    page.find("#notice", "built-in examples")
    kinds = []
    for name in page.texts(".samples a"):
        page.click(name)
        page.find(".thread", "Same error")
        kinds.append(page.find(".summary .kind").text)
        page.driver.back()
    assert kinds == ["target_out_of_range", "cuda_oom", "matmul_shape"]

    page.go("?sample=shapes")
    page.click("Edit")
    page.press("an edit", Keys.CONTROL, Keys.ENTER)
    page.find(".summary")
    page.go("failures")
    page.find(".state", "No failures in this period")


@pytest.mark.parametrize("encode", [str.encode, lambda text: text.encode("utf-16"),
                                    lambda text: gzip.compress(text.encode())], ids=["utf-8", "utf-16", "gzip"])
def test_dropped_logs_of_one_name_are_told_apart(page, server, tmp_path, encode):
    logs = {"0": "fine\n" * 9, "1": f"step 1\r\n 10%|\r 20%|\r\n\x1b[31m{OOM}\x1b[0m\r 30%|\r\n"}
    page.open(server.url, "kinds")
    for rank, log in logs.items():
        path = tmp_path / rank / 'städ"err'
        path.parent.mkdir()
        path.write_bytes(encode(log))
        page.drop(path)
    page.find(".composer .primary").click()

    assert marked(page, "cause") == ("3", OOM)
    assert page.texts(".file-name") == ["städ_err (2)"]
    assert page.texts(".line .text")[:2] == ["step 1", " 20%|"]


def test_a_huge_log_and_a_huge_paste_stay_out_of_the_document(page, server, tmp_path):
    noise = "step 1000 | loss 0.1234 | 400 images a second\n"
    (tmp_path / "job.log").write_text(noise * 1_000_000 + OOM + "\n" + noise * 100)
    page.open(server.url)
    page.drop(tmp_path / "job.log")
    page.find(".composer .primary").click()

    assert marked(page, "cause") == ("1,000,001", OOM)
    assert len(page.texts(".line")) < 50

    page.click("New diagnosis")
    page.paste(noise * 20_000 + OOM)
    page.find(".files", "long paste")
    assert page.find("#paste").get_property("value") == ""
    page.press(Keys.CONTROL, Keys.ENTER)
    assert marked(page, "cause") == ("20,001", OOM)


def test_the_cause_is_in_sight_in_a_long_log_and_in_a_long_line(page, server):
    is_in_sight = """const [box, line] = [".log", ".line.cause"].map((each) => document.querySelector(each));
                     return box.scrollTop > 0 && line.offsetTop < box.scrollTop + box.clientHeight"""
    page.open(server.url)
    page.paste(f"{'step ' * 100}\n" * 20 + f"{OOM}. {'step ' * 20_000}")
    page.press(Keys.CONTROL, Keys.ENTER)
    assert OOM in marked(page, "cause")[1]
    assert page.run(is_in_sight)

    page.go("sources")
    page.driver.back()
    page.find(".line.cause")
    assert page.run(is_in_sight)


def test_no_error_and_an_exit_code_alone(page, server):
    page.open(server.url)
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find("[role=alert]", "nothing to diagnose")

    page.press("zzz qqq", Keys.CONTROL, Keys.ENTER)
    page.find(".state", "Nothing similar")

    page.click("New diagnosis")
    page.find("#exit-code").send_keys("137", Keys.ENTER)
    page.find("h1", server.classify("", exit_code=137, record="false")["title"])
    assert not page.has(".log")


def test_a_refused_or_unreadable_log_says_why_and_loses_nothing(page, server, module_precedent, tmp_path):
    page.expects_refusals = True
    (tmp_path / "cut.gz").write_bytes(gzip.compress(PASTE.encode())[:-20])
    page.open(module_precedent.serve("--max-body", 100).url)
    page.paste(PASTE)
    page.drop(tmp_path / "cut.gz")
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find("[role=alert]", "cut.gz")

    page.find("[aria-label='Remove cut.gz']").click()
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find("[role=alert]", "too large")
    assert page.find("#paste").get_property("value") == PASTE
