"""The web page in any browser that Selenium drives."""
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

# The browser does the waiting, since each of the driver's round trips costs three processes some work. The time is
# only a cap that catches a hang, just under the driver's own.
WAIT_FOR_ELEMENT = """const [selector, text, done] = arguments, deadline = Date.now() + 28_000;
                      (function look() {
                          const found = [...document.querySelectorAll(selector)]
                              .find((each) => each.checkVisibility() && each.textContent.includes(text));
                          if (found || Date.now() > deadline) done(found);
                          else setTimeout(look, 30);
                      })()"""


class Page:
    """The page as a reader uses it. Whatever looks for something waits until it shows."""

    def __init__(self, driver):
        self.driver = driver
        self.root = None
        self.roots = []

    def open(self, url, view=""):
        self.root = f"{url}/"
        self.roots.append(self.root)
        self.driver.get(f"{self.root}#/{view}")
        self.find("main[aria-busy=false]")

    def go(self, view):
        self.run("location.hash = arguments[0]", f"/{view}")
        self.find("main[aria-busy=false]")

    @property
    def view(self):
        return self.driver.current_url.partition("#/")[2]

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector, text=""):
        """The first visible element that matches and has the text."""
        found = self.driver.execute_async_script(WAIT_FOR_ELEMENT, selector, text)
        assert found, f"no {selector} with {text!r} in:\n{self.run('return document.body.innerText')}"
        return found

    def texts(self, selector):
        self.find(selector)
        return self.run("return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector)

    def has(self, selector):
        return bool(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def focused(self):
        return self.driver.switch_to.active_element

    def back(self):
        self._travel(-1)

    def forward(self):
        self._travel(1)

    def _travel(self, steps):
        self.driver.execute_async_script(
            "addEventListener('popstate', () => arguments[1](), {once: true}); history.go(arguments[0])", steps)
        self.find("main[aria-busy=false]")

    def click(self, text):
        self.find("a, button, summary", text).click()

    def press(self, *keys):
        self.focused().send_keys(*keys)

    def is_in_sight(self, element):
        """Is it what a click near its start would hit?"""
        return self.run("""const {x, y, height} = arguments[0].getBoundingClientRect();
                           return arguments[0].contains(document.elementFromPoint(x + 4, y + height / 2))""", element)

    def cause_line(self):
        """The number and the text of the line that is marked as the cause."""
        return self.texts(".line.cause .line-number")[0], self.texts(".line.cause mark")[0].removeprefix("Cause")

    def chart(self, title):
        """What a chart draws: for each series, its value at each label."""
        canvas = self.find("section", title).find_element(By.TAG_NAME, "canvas")
        labels, series = self.run("""const {labels, datasets} = Chart.getChart(arguments[0]).data;
                                     return [labels, datasets.map((each) => [each.label, [...each.data]])]""", canvas)
        return {name: dict(zip(labels, values)) for name, values in series}

    def choose(self, name, text):
        Select(self.find(f"#filter-{name}")).select_by_visible_text(text)
        self.find("main[aria-busy=false]")
