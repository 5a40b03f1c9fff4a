"""A page in the browser, as a reader uses it."""

import base64
import re
import shutil
import subprocess
import time
from importlib.resources import files

import pytest

DESKTOP, PHONE = (1360, 800), (390, 780)
PAPERS = {"A4": (21, 29.7), "Letter": (21.59, 27.94)}
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011"}
KEYS |= {"Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015", "Backspace": "\ue003"}


class Page:
    def __init__(self, browser, file, link="", size=DESKTOP, dark=False):
        self.driver, self.downloads = browser.driver, browser.downloads
        self.driver.get("about:blank")
        browser.set_screen(*size, dark)
        self.driver.get(file.as_uri() + link)

    def ask(self, script, *arguments):
        return self.driver.execute_script(f"return {script}", *arguments)

    def each(self, selector, expression):
        return self.ask(f"[...document.querySelectorAll(arguments[0])].map((each, index) => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "each.textContent")

    def text(self, selector):
        (text,) = self.texts(selector)
        return text

    def rows(self):
        return self.each("tbody tr", "[...each.cells].map(cell => cell.textContent)")

    def tiles(self, within="#detail"):
        """The text of each tile, with a dot for none."""
        return "".join(self.each(f"{within} .tile", "each.querySelector('.text')?.textContent ?? '.'"))

    def marked(self, within="#detail"):
        return [index for index, marked in enumerate(self.each(f"{within} .tile", "each.matches('.marked')")) if marked]

    def click(self, selector, text=""):
        index = next(index for index, each in enumerate(self.texts(selector)) if text in each)
        element = self.driver.find_elements("css selector", selector)[index]
        self.ask("arguments[0].scrollIntoView({block: 'nearest', inline: 'end'})", element)
        element.click()

    def search(self, text):
        self.driver.find_element("css selector", "#search").send_keys(text)

    def fill(self, **fields):
        """Types into the fields of the decision's form, over what they held."""
        for name, text in fields.items():
            field = self.driver.find_element("css selector", f"[name={name}]")
            self.ask("arguments[0].focus() ?? arguments[0].select()", field)
            field.send_keys(text or KEYS["Backspace"])

    def values(self, name):
        """What the forms' fields of this name hold."""
        return self.each(f"[name={name}]", "each.value")

    def save(self, name="overrides.csv"):
        """The bytes of the overrides file that the page hands over, under this name."""
        file = self.downloads / name
        for earlier in self.downloads.iterdir():
            earlier.unlink()
        self.click("[data-action=save]")
        self.wait_for(lambda: list(self.downloads.iterdir()) == [file] and file.stat().st_size)
        return file.read_bytes()

    def cut(self, selector):
        """The texts of these elements that are not shown whole."""
        overflows = "each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1"
        return list(filter(None, self.each(selector, f"({overflows}) && each.textContent")))

    def press(self, *keys):
        for key in keys:
            self.driver.switch_to.active_element.send_keys(KEYS[key])

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.02)

    def is_in_view(self, selector):
        """Whether the middle of the element can be seen."""
        middle = "(({x, y, width, height}) => [x + width / 2, y + height / 2])(each.getBoundingClientRect())"
        return self.each(selector, f"each.contains(document.elementFromPoint(...{middle}))") == [True]

    def violations(self):
        """What axe-core finds, of any impact."""
        package = pytest.importorskip("selenium_axe_python", reason="selenium-axe-python is not installed")
        self.driver.execute_script(files(package).joinpath("axe-core/axe.min.js").read_text(encoding="utf-8"))
        found = self.driver.execute_async_script("axe.run({resultTypes: ['violations']}).then(arguments[0])")
        return [(rule["id"], node["html"][:200]) for rule in found["violations"] for node in rule["nodes"][:2]]

    def pdf(self, paper="A4"):
        from selenium.webdriver.common.print_page_options import PrintOptions

        options = PrintOptions()
        options.page_width, options.page_height = PAPERS[paper]
        options.shrink_to_fit = False
        return base64.b64decode(self.driver.print_page(options))

    def printed(self, paper="A4", layout="-layout"):
        """The text of each sheet of paper."""
        return self._pdftotext(layout, paper).split("\f")[:-1]

    def smallest_print(self):
        """The longer side of the smallest printed word, in points."""
        boxes = re.findall(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"', self._pdftotext("-bbox"))
        return min(max(float(right) - float(left), float(low) - float(top)) for left, top, right, low in boxes)

    def _pdftotext(self, layout, paper="A4"):
        if not shutil.which("pdftotext"):
            pytest.skip("pdftotext is not installed")
        done = subprocess.run(["pdftotext", layout, "-", "-"], input=self.pdf(paper), capture_output=True, check=True)
        return done.stdout.decode()
