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
        self.search_status()

    def search_status(self):
        wait = WebDriverWait(self.browser, 60, poll_frequency=0.05)
        wait.until(lambda _: self.find("#status").text.endswith(("commit", "commits")))
        return self.find("#status").text

    def build_search_site(self):
        """Long enough for several segments, with the commits to look for in the oldest."""
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        wanted = [
            Commit("fix: bound the name\n\nAn overflow, CVE-2023-38545.\n\nCloses #22634", "Bo", {"lib/socks.c": "a"}),
            Commit("feat: streams (#77)\n\nSee CVE-2023-1 and 38545", "Zoë Socks", {"lib/http2.c": "a"}),
            Commit("修复内存错误\n\nΟΔΌΣ Ошибка 한국어 🐛 𠮷野家 ｆｕｌｌ", "Bo", {"socks/http2.h": "a", "library": "a"}),
        ]
        app = create(folder / "app", [*wanted, *ordinary(1200)], step=20_000)
        git(app, "tag", "v1.0", "main~1201")
        (folder / "commitreport.json").write_text("{sources: ['app'], teams: {Core: ['Bo']}}")
        subprocess.run([os.environ["COMMITREPORT"], "--quiet"], cwd=folder, check=True)
        return folder / "Output/site"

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
        self.assertIn(self.search_status(), ["64 commits", "65 commits"])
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
        self.assertEqual(self.search_status(), "No commits")

    def test_search_finds_words_paths_numbers_and_names(self):
        site = self.build_search_site()
        fix, feature, foreign = "fix: bound the name", "feat: streams (#77)", "修复内存错误"
        cases = {
            "q=overfl": [fix],
            "q=CVE-2023-38545": [fix],
            "q=%2322634": [fix],
            "q=77": [feature],
            "q=lib/http2.c": [feature],
            "q=http2": [foreign, feature],
            "q=verflow": [],
            "q=%2B%2B": [],
            **{f"q={word}": [foreign] for word in ["内存错", "误", "οδος", "ОШИБ", "한국", "🐛", "𠮷野", "ｆｕ"]},
            "path=lib": [feature, fix],
            "path=lib/socks.c": [fix],
            "type=feat": [feature],
            "release=v1.0": [feature, fix],
            "team=core&q=http2": [foreign],
            "to=2005-01-01&author=Bo": [foreign, fix],
            "from=2005-01-02&author=Bo": [],
        }
        for query, subjects in cases.items():
            with self.subTest(query=query):
                self.open_search(site, f"?{query}")
                self.assertEqual(self.texts("#results p a"), subjects)

        self.open_search(site, "?q=overfl+BOUND")
        self.assertEqual(self.texts("#results mark"), ["bound", "overfl"])
        self.assertEqual(self.texts("#results small"), ["… overflow …"])
        sha = self.find("#results .sha").get_attribute("href").split("#")[1]
        self.open_search(site, f"?q={sha}")
        self.assertEqual(self.texts("#results p a"), [fix])
        for query, names in [("socks", ["Zoë Socks", "socks/"]), ("v1", ["v1.0"])]:
            self.open_search(site, f"?q={query}")
            self.assertEqual(self.texts("#places b"), names)
        self.find("#places a").click()
        self.assertIn("v1.0", self.find("h1").text)

        self.open_search(site, "?q=parser")
        expected = sum("parser" in commit.message for commit in ordinary(1200))
        self.assertEqual(self.search_status(), f"{expected:,} commits")
        self.find("#more").click()
        self.search_status()
        self.assertEqual(len(self.texts("#results li")), 80)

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
