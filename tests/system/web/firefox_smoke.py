"""One walk through the page in Firefox. Its name keeps it out of scripts/test; scripts/check-firefox runs it."""
import gzip
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service

from harness.page import Page
from harness.pastes import FORUM, MATMUL, OUT_OF_MEMORY

WATCH_FOR_FAULTS = """window.faults = [];
                      for (const name of ["error", "unhandledrejection", "securitypolicyviolation"])
                          addEventListener(name, (event) => faults.push(`${name}: ${event.message ?? event.reason}`))"""


@pytest.fixture
def page():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    service = Service(shutil.which("geckodriver"), log_path=os.devnull)
    with webdriver.Firefox(service=service, options=options) as driver:
        driver.set_window_size(1280, 900)
        yield Page(driver)


def test_a_walk_through_every_view(page, precedent, tmp_path):
    precedent.load(FORUM)
    page.open(precedent.using("release").serve().url)
    page.run(WATCH_FOR_FAULTS)

    page.find("#paste").send_keys(MATMUL, Keys.CONTROL, Keys.ENTER)
    assert page.cause_line()[0] == "6"
    page.click("Whole answer")
    page.find(".post.solution:focus")
    page.back()
    assert page.focused().text == "Whole answer"

    page.click("New diagnosis")
    (tmp_path / "rank0.log").write_text("step 1\n" * 200 + OUT_OF_MEMORY, encoding="utf-16")
    (tmp_path / "rank1.log.gz").write_bytes(gzip.compress(b"step 1\n"))
    picker = page.find(".composer").find_element(By.CSS_SELECTOR, "input[type=file]")
    picker.send_keys(f"{tmp_path}/rank0.log\n{tmp_path}/rank1.log.gz")
    page.find(".composer .primary").click()
    page.click("line 204 of rank0.log")
    page.find(".line.cause:focus", "out of memory")
    page.click("Copy as Markdown")
    page.find("button", "Copied")

    page.click("Write a note")
    page.find("[name=title]:focus").send_keys("Ask for 80 GB", Keys.TAB, "Use the big queue.")
    page.click("Save")
    page.find(".note", "Use the big queue.")
    page.click("Share")
    page.click("Keep it and get the link")
    page.click("See what they will see")
    page.click("Jobs with this error")
    page.find(".badge", "Has a note")

    page.go("?sample=memory")
    page.find(".hosts .culprit", "21")
    page.go("stats")
    assert page.chart("Resolution rate")["Accepted answer"]["matmul_shape"] == 50
    for view, selector in [("failures", ".sparkline"), ("jobs", "a.opens"), ("notes", ".subject"), ("threads", ".rows"),
                           ("threads?q=memory", ".thread"), ("kinds?q=segfault", ".kind-row .message"),
                           ("kinds/cuda_oom", ".fixes"), ("sources", ".badge")]:
        page.go(view)
        page.find(selector)
    assert page.run("return faults") == []
