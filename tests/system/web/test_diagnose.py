"""From a paste to a diagnosis."""
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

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
NOISE = "step 1000 | loss 0.1234 | 400 images a second\n"
FIX = "loader = DataLoader(\n    data, batch_size=8)\n\nfor batch in loader:\n    step(batch)"


@pytest.fixture(scope="module")
def server(module_precedent):
    answer = f"<p>Reduce the batch size, with batch_size=8 in the loader:</p>{code(FIX)}<p>That is all it takes.</p>"
    module_precedent.load([topic(1, "Memory runs out", code(OOM), answer, accepted=2),
                           topic(2, "Nobody knows", code(OOM))])
    return module_precedent.using("release").serve()


def failures(server):
    return sum(row["count"] for row in server.json("/stats/failures")["rows"])


def test_a_paste_gets_its_cause_chain_facts_advice_and_threads(page, server):
    diagnosis = server.classify(PASTE, record="false")
    page.open(server.url)
    page.paste(PASTE)
    page.press(Keys.CONTROL, Keys.ENTER)

    page.find("h1", diagnosis["title"])
    assert page.cause_line() == ("7", OOM)
    page.find(".line", "step 1 <b>loss</b> 2.3")
    page.find(".summary", "train.py:31 in step")
    assert page.texts(".chain .message") == [OOM, "RuntimeError: the step failed"]
    assert page.find(".facts div", "Requested").text == "Requested\n2 GiB"
    assert len(page.texts(".advice li")) == len(diagnosis["advice"]) > 0
    assert page.texts(".thread h3") == ["Memory runs out"]
    assert page.texts(".thread pre") == [FIX]
    assert page.find(".thread a", "The original").get_attribute("href") == "https://forum.example/t/topic-1/1/2"

    page.press(Keys.TAB)
    page.press(Keys.ENTER)
    page.find(".line.cause:focus")
    page.click("line 14")
    page.find(".line:focus", "the step failed")
    page.find(".code button").send_keys(Keys.ENTER)
    page.find(".code button", "Copied")
    assert page.clipboard() == FIX

    page.click("Whole answer")
    page.find(".post.solution:focus")
    page.back()
    assert page.cause_line() == ("7", OOM)


def test_a_failure_counts_once_however_often_it_is_sent(page, server):
    before = failures(server)
    page.open(server.url)
    page.paste(PASTE)
    with page.slow_link():
        for _ in range(2):
            page.find(".composer .primary").click()
        page.find(".summary")
    page.click("Show 1 unresolved thread")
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


def test_more_threads_come_in_place_and_their_failure_costs_nothing(page, server):
    page.expects_refusals = True
    page.resize(360, 700)
    page.open(server.url)
    page.paste(PASTE)
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find(".line.cause")
    with page.offline():
        page.click("Show 1 unresolved thread")
        page.find(".offer [role=alert]", "did not answer")
    assert page.texts(".thread h3") == ["Memory runs out"]

    page.click("Show 1 unresolved thread")
    assert page.is_in_sight(page.find("h2:focus", "Unresolved threads"))
    assert page.texts(".thread h3") == ["Memory runs out", "Nobody knows"]

    chain, log = (page.find(selector).rect for selector in (".chain", ".log"))
    assert 0 < log["y"] - chain["y"] - chain["height"] < 150
    assert page.find(".code button").value_of_css_property("opacity") == "1"


def test_samples_count_as_no_failure_and_the_history_loses_no_paste(page, precedent, tmp_path):
    server = precedent.serve()
    page.open(server.url)
    page.find("#notice", "built-in examples")
    kinds = []
    for name in page.texts(".samples a"):
        page.click(name)
        page.find(".thread", "Same error")
        kinds.append(page.find(".summary .kind").text)
        page.back()
    assert kinds == ["target_out_of_range", "cuda_oom", "matmul_shape"]

    page.go("?sample=shapes")
    page.click("Edit")
    page.press("an edit", Keys.CONTROL, Keys.ENTER)
    page.find(".summary")
    assert failures(server) == 0

    page.go("?sample=assert")
    page.click("New diagnosis")
    page.paste(PASTE)
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find(".summary", OOM)
    page.back()
    page.find(".summary", "n_classes")
    page.forward()
    page.find(".summary", OOM)

    (tmp_path / "more.log").write_text("step 1\n")
    page.drop(tmp_path / "more.log")
    page.find(".files", "more.log")
    assert page.find("#paste").get_property("value") == PASTE


def test_a_long_paste_stays_out_of_the_document_and_is_replaced_like_any_other(page, server):
    page.open(server.url)
    page.paste(NOISE * 20_000 + OOM)
    assert page.find("#paste").get_property("value") == "[Long paste 1: 20,001 lines]\n"
    page.press(Keys.CONTROL, Keys.ENTER)
    assert page.cause_line() == ("20,001", OOM)

    page.click("Edit")
    page.press(Keys.CONTROL, "a")
    page.paste("KeyError: 'label'")
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find(".input-bar", "1 line of text")
    assert page.cause_line() == ("1", "KeyError: 'label'")


def test_the_cause_is_in_sight_in_a_long_log_and_in_a_long_line(page, server):
    is_in_sight = """const [box, line] = [".log", ".line.cause"].map((each) => document.querySelector(each));
                     return box.scrollTop > 0 && line.offsetTop < box.scrollTop + box.clientHeight"""
    page.open(server.url)
    page.paste(f"{'step ' * 100}\n" * 20 + f"{OOM}. {'step ' * 20_000}")
    page.press(Keys.CONTROL, Keys.ENTER)
    assert OOM in page.cause_line()[1]
    assert page.run(is_in_sight)

    page.go("sources")
    page.back()
    page.find(".line.cause")
    assert page.run(is_in_sight)


def test_no_error_an_exit_code_alone_and_a_refusal(page, server, module_precedent):
    page.expects_refusals = True
    page.open(server.url)
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find("[role=alert]", "nothing to diagnose")

    page.press("zzz qqq", Keys.CONTROL, Keys.ENTER)
    page.find(".outcome", "Nothing shows a failure")
    page.find(".state", "Nothing similar")

    page.click("New diagnosis")
    page.find("#exit-code").send_keys("137", Keys.ENTER)
    page.find("h1", server.classify("", exit_code=137, record="false")["title"])
    assert not page.find("main").find_element(By.CLASS_NAME, "log").is_displayed()

    page.open(module_precedent.serve("--max-body", 100).url)
    page.paste(PASTE)
    page.press(Keys.CONTROL, Keys.ENTER)
    assert page.find("[role=alert]", "too large").text.endswith("100 B. Send fewer files, or the end of each log.")
    assert page.find("#paste").get_property("value") == PASTE
