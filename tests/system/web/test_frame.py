"""What every view shares: the key, the themes, a phone's width, failures, and a proxy's sub-path."""
import contextlib
import http.server
import re
import threading

import pytest
from selenium.webdriver import Keys

from harness import code, topic

LONG_WORD = "x" * 300
ERROR = f"RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB {LONG_WORD}"
SPEAKS_API = re.compile(r"`|curl|\s/\w|Error")
VIEWS = ["", "?sample=memory", "threads", "threads?q=memory", "threads/forum.example/1", "kinds", "kinds/cuda_oom",
         "stats", "failures", "jobs", "notes", "sources"]


@pytest.fixture(scope="module")
def program(module_precedent):
    answer = f"<p>Reduce the batch size. {LONG_WORD}</p>{code(f'size = {LONG_WORD}')}"
    module_precedent.load([topic(1, f"Memory {LONG_WORD}", code(ERROR), answer, accepted=2)])
    return module_precedent


@pytest.fixture(scope="module")
def server(program):
    return program.serve()


def test_every_view_fits_a_phone(page, server):
    kept = server.classify(ERROR, keep="true", job_id=LONG_WORD[:200], host="h" * 60, **{"label.team": LONG_WORD[:100]})
    server.post("/notes", {"title": LONG_WORD[:200], "text": LONG_WORD, "job": kept["job"]["id"],
                           "url": f"https://wiki.example/{LONG_WORD}"})
    page.resize(360, 700)
    page.open(server.url, VIEWS[-1])
    for view in [*VIEWS, f"jobs/{kept['job']['id']}", f"errors/{kept['error_key']}", "failures?label=team"]:
        page.go(view)
        page.find(".line" if "sample" in view else "main h1")
        assert not page.run("""return [...document.querySelectorAll("html, nav, .table")]
                               .filter((each) => each.scrollWidth > each.clientWidth).length"""), view


def test_the_theme_follows_the_system_until_it_is_chosen(page, server):
    def colours():
        return page.run("return [getComputedStyle(document.body).color,"
                        " Chart.getChart(document.querySelector('canvas')).data.datasets[0].backgroundColor]")

    page.open(server.url, "stats")
    light = colours()
    page.prefer("dark")
    page.find("[data-theme=dark]")
    assert not set(colours()) & set(light)

    page.find("#theme-button").click()
    page.driver.refresh()
    page.find("canvas")
    assert colours() == light


def test_the_key_is_asked_for_and_the_paste_then_goes_on(page, program):
    page.expects_refusals = True
    page.open(program.serve(env={"PRECEDENT_API_KEYS": "right"}).url)
    page.press(ERROR[:60], Keys.CONTROL, Keys.ENTER)
    page.click("Enter the API key")
    page.press("right", Keys.ENTER)
    page.find(".thread")

    page.click("API key")
    page.press("wrong", Keys.ENTER)
    page.find("dialog [role=alert]", "refused this key")
    page.click("Cancel")
    page.go("threads")
    page.driver.refresh()
    page.find("h2", "1 thread")
    assert page.run("return localStorage.length") == 0


def test_a_bad_address_and_a_stopped_service_say_so(page, program):
    page.expects_refusals = True
    server = program.serve()
    page.open(server.url)
    for view in ("nowhere", "constructor", "kinds/nothing", "kinds/%", "threads/forum.example/9"):
        page.go(view)
        page.find("[role=alert]", "Not found")
        assert not SPEAKS_API.search(page.find("[role=alert]").text)
    for view, text in [("threads?sort=sideways", "“Sort” must be"), ("threads?kind=x", "one of the known kinds"),
                       ("stats?family=x", "one of the known families"), ("threads?cursor=x", "does not exist")]:
        page.go(view)
        assert not SPEAKS_API.search(page.find("[role=alert]", text).text)

    server.stop()
    page.go("kinds")
    page.find("[role=alert]", "did not answer")
    program.serve("--listen", f"127.0.0.1:{server.port}")
    page.click("Try again")
    page.find(".kind-row")


@contextlib.contextmanager
def proxy(server, prefix):
    """Serves `server` under `prefix`, and nothing outside it. In place of /sources it gives a page of its own."""
    class Forwarder(http.server.BaseHTTPRequestHandler):
        def forward(self):
            if not self.path.startswith(f"{prefix}/"):
                return self.send_error(404)
            if self.path == f"{prefix}/sources":
                return self.send_error(200, "Sign in")
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = server.request(self.command, self.path.removeprefix(prefix), body or None, self.headers)
            self.send_response_only(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body)

        do_GET = do_POST = forward

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as listener:
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.server_port}{prefix}"
        finally:
            listener.shutdown()


def test_it_works_under_a_proxys_sub_path(page, server):
    with proxy(server, "/tools/precedent") as url:
        page.open(url, "?sample=memory")
        page.click("Whole answer")
        page.find(".post.solution")
        page.click("Statistics")
        assert page.chart("Resolution rate")["Accepted answer"] == {"cuda_oom": 100}
        page.click("Sources")
        assert not SPEAKS_API.search(page.find("[role=alert]", "a page of its own").text)
