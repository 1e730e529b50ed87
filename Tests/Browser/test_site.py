"""Uses a built site from file:// in headless Chromium. SITE=folder adds a site of your own to the general checks."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

sys.path.append(str(Path(__file__).parent.parent / "Checks"))
from histories import Commit, create, git, ordinary  # noqa: E402

# The lowest contrast between any visible text and the nearest background colour behind it.
LOWEST_CONTRAST = """
const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }), known = new Map();
function luminance(colour) {
  if (!known.has(colour)) {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => c / 255)
      .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    known.set(colour, 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
  }
  return known.get(colour);
}
let lowest = [21, ""];
for (const element of document.body.querySelectorAll("*")) {
  if (![...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim())) continue;
  if (!element.checkVisibility()) continue;
  let behind = element;
  while (getComputedStyle(behind).backgroundColor === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
  const style = getComputedStyle(element);
  const pair = [element.ownerSVGElement ? style.fill : style.color, getComputedStyle(behind).backgroundColor];
  const [dark, light] = pair.map(luminance).sort();
  if (light / dark < lowest[0]) lowest = [light / dark, element.outerHTML.slice(0, 200)];
}
return lowest;
"""


class SiteTests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        long = "unbroken" * 30
        body = f"https://example.org/{long}\n\n    {long}\n\nReviewed-by: {long}"
        awkward = [
            Commit("Fix the <img src=x onerror=alert(1)> café crash", "Zoë Brück"),
            Commit(f"{long}\n\n{body}", long, {f"{long}/{long}": "a\n"}),
        ]
        app = create(folder / "app", [*ordinary(150), *awkward], step=40_000)
        git(app, "tag", f"{long}-1.0", "main~1")
        create(folder / "lib", [Commit("Start the library")])
        (folder / "commitreport.json").write_text("{sources: ['app', 'lib'], reports: [{title: 'Fixes', grep: 'fix'}]}")
        subprocess.run([os.environ["COMMITREPORT"], "--quiet"], cwd=folder, check=True)
        cls.site = folder / "Output/site"
        cls.sites = [cls.site] + [Path(path).resolve() for path in [os.environ.get("SITE")] if path]

        options = webdriver.ChromeOptions()
        for flag in ["--headless=new", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.get("about:blank")
        cls.browser.get_log("performance")

    def setUp(self):
        self.emulate(1280, "light")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        self.assertTrue(urls)
        self.assertEqual([url for url in urls if not url.startswith(("file://", "data:"))], [])

    def emulate(self, width, scheme):
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [element.text for element in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def sample_pages(self):
        """Every top page, and the first, last and largest few of each folder."""
        for site in self.sites:
            yield from site.glob("*.html")
            for folder in (path for path in site.iterdir() if path.is_dir()):
                pages = sorted(folder.glob("*.html"))
                largest = sorted(pages, key=lambda page: page.stat().st_size)[-1:]
                yield from {*pages[:1], *pages[-3:], *largest, *folder.glob("index.html")}

    def open_search(self, site, query=""):
        self.browser.get(f"{site.as_uri()}/search.html{query}")
        WebDriverWait(self.browser, 60).until(lambda _: self.find("#status").text.endswith(("commit", "commits")))

    def test_from_the_overview_to_an_author_to_a_commit(self):
        self.browser.get((self.site / "index.html").as_uri())
        self.browser.find_element(By.LINK_TEXT, "Zoë Brück").click()
        self.assertEqual(self.find("h1").text, "Zoë Brück")
        self.find(".lines p a").click()
        self.assertEqual(self.find("article:target h2").text, "Fix the <img src=x onerror=alert(1)> café crash")

    def test_search_filters_and_keeps_its_state_in_the_url(self):
        self.open_search(self.site)
        self.assertEqual(self.find("#status").text, "153 commits")
        self.find("[name=recent]").click()
        self.assertIn(self.find("#status").text, ["64 commits", "65 commits"])
        self.find("[name=q]").send_keys("CAFE zoe")
        for name in ["fixes", "nomerges"]:
            self.find(f"[name={name}]").click()
        self.open_search(self.site, "?" + self.browser.current_url.split("?")[1])
        self.assertTrue(self.find("[name=fixes]").is_selected())
        self.assertEqual(self.texts("#results p"), ["Fix the <img src=x onerror=alert(1)> café crash"])
        self.open_search(self.site, "?q=" + self.find("#results .sha").text)
        self.find("#results p a").click()
        self.assertIn("café", self.find("article:target h2").text)
        self.open_search(self.site, "?author=quill")
        self.assertEqual(self.texts("#results p"), ["Start the library"])
        self.find("[name=fixes]").click()
        self.assertEqual(self.find("#status").text, "No commits")

    def test_a_table_sorts_by_mouse_and_by_keyboard(self):
        self.browser.get((self.site / "authors/index.html").as_uri())
        heading = self.find("th:nth-child(2) button")
        heading.click()
        counts = [int(text) for text in self.texts("tbody td:nth-child(2)")]
        self.assertGreater(counts[0], 9)
        self.assertEqual(counts, sorted(counts, reverse=True))
        heading.send_keys(Keys.ENTER)
        self.assertEqual([int(text) for text in self.texts("tbody td:nth-child(2)")], sorted(counts))

    def test_no_page_scrolls_sideways_on_a_phone(self):
        self.emulate(360, "light")
        for page in self.sample_pages():
            with self.subTest(page=page):
                self.browser.get(page.as_uri())
                self.browser.execute_script("for (const each of document.querySelectorAll('details')) each.open = true")
                self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 360)

    def test_text_has_the_contrast_of_wcag_aa_in_light_and_dark(self):
        for scheme, background in [("light", "rgba(247, 247, 249, 1)"), ("dark", "rgba(14, 16, 21, 1)")]:
            self.emulate(1280, scheme)
            for page in self.sample_pages():
                with self.subTest(page=page, scheme=scheme):
                    self.browser.get(page.as_uri())
                    self.assertEqual(self.find("body").value_of_css_property("background-color"), background)
                    ratio, element = self.browser.execute_script(LOWEST_CONTRAST)
                    self.assertGreaterEqual(ratio, 4.5, element)
