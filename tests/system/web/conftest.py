"""One real Chromium for all of the page's tests. Whatever a test does, the page may log no error, break no
rule of its Content-Security-Policy, and ask nothing of another host."""
import contextlib
import csv
import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from harness import eventually
from harness.page import Page

DESKTOP = (1280, 900)
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# Even headless, Chromium draws its toolbar, and starts a process for each page. That took two fifths of its time.
FLAGS += ["--kiosk", "--disable-software-rasterizer", "--disable-site-isolation-trials",
          "--disable-features=BackForwardCache,SpareRendererForSitePerProcess,RenderDocument,InitialWebUI,"
          "PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton"]


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    options.add_experimental_option("perfLoggingPrefs", {"enablePage": False})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver"), log_path=os.devnull), options=options)


class ChromiumPage(Page):
    """With what only Chromium's own protocol can do."""

    def __init__(self, driver):
        super().__init__(driver)
        self.expects_refusals = False  # Chromium logs each failed request as an error
        self.resize(*DESKTOP)
        self.prefer("light")

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def prefer(self, theme):
        """And no motion: without a GPU, a spinner takes a core."""
        features = [{"name": "prefers-color-scheme", "value": theme},
                    {"name": "prefers-reduced-motion", "value": "reduce"}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def paste(self, text):
        """Through the real clipboard, into whatever has the focus."""
        self.run("return navigator.clipboard.writeText(arguments[0])", text)
        self.press(webdriver.Keys.CONTROL, "v")

    def drop(self, *paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            self.driver.execute_cdp_cmd("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})

    def clipboard(self):
        return self.run("return navigator.clipboard.readText()")

    @contextlib.contextmanager
    def _network(self, **conditions):
        usual = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
        self.driver.execute_cdp_cmd("Network.emulateNetworkConditions", usual | conditions)
        try:
            yield
        finally:
            self.driver.execute_cdp_cmd("Network.emulateNetworkConditions", usual)

    def slow_link(self):
        return self._network(latency=1500)

    def offline(self):
        return self._network(offline=True)

    def click_bar(self, title, number):
        canvas = self.find("section", title).find_element(By.TAG_NAME, "canvas")
        x, y = self.run("""arguments[0].scrollIntoView({block: "center"});
                           const bar = Chart.getChart(arguments[0]).getDatasetMeta(0).data[arguments[1]];
                           const {x, y} = bar.getCenterPoint(), box = arguments[0].getBoundingClientRect();
                           return [box.x + x, box.y + y]""", canvas, number)
        for step in ("mousePressed", "mouseReleased"):
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent",
                                        {"type": step, "x": x, "y": y, "button": "left", "clickCount": 1})

    def csv(self, title, folder):
        """Downloads a panel's CSV, and gives the file's name and its rows."""
        before = set(folder.glob("*.csv"))
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})
        self.find("header", title).find_element(By.TAG_NAME, "button").click()
        [file] = eventually(lambda: [each for each in set(folder.glob("*.csv")) - before if each.stat().st_size])
        return file.name, list(csv.reader(file.read_text().splitlines()))

    def leave(self):
        """Checks all that the page has logged and requested."""
        self.run("localStorage.clear(); sessionStorage.clear()")
        self.driver.get("about:blank")
        complaints = [entry for entry in self.driver.get_log("browser") if entry["level"] in ("WARNING", "SEVERE")
                      and not (self.expects_refusals and entry["source"] == "network")]
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        requested = {event["params"]["request"]["url"] for event in events
                     if event["method"] == "Network.requestWillBeSent"}
        assert not complaints
        assert f"{self.root}assets/main.js" in requested
        assert not [url for url in requested if not url.startswith((*self.roots, "blob:", "data:"))]


@pytest.fixture(scope="session")
def chromium():
    with start_chromium() as driver:
        driver.execute_cdp_cmd("Browser.grantPermissions",
                               {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        driver.get("about:blank")
        driver.get_log("performance")  # its own start page's requests
        yield driver


@pytest.fixture
def page(chromium):
    opened = ChromiumPage(chromium)
    yield opened
    opened.leave()
