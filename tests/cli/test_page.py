"""--draw FILE.html, driven in headless Chromium."""
import unittest

from browser import CHROMIUM, Browser
from harness import HAS_ROOMS, Case, run


class File(Case):
    def test_text_stays_text(self):
        path, title = self.folder / "page.html", "</script></template><img src=x><!--"
        self.output("-c", "dungeon", "--draw", path, "-snames.keys=<b>'key", input=f"; {title}\n@a>\n")
        for markup in ("<img", "<!--", "<b>", "src=\"", "href=\"", "http:"):
            self.assertNotIn(markup, path.read_text())

    def test_the_name_of_the_file(self):
        self.assertFails(run("-c", "dungeon", "--example", "--draw", "levels.txt"), 2, "ends in .svg or .html")


@unittest.skipUnless(CHROMIUM, "there is no Chromium to drive the page with")
class Page(Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, *args, input="", status=0, **size):
        path = self.folder / f"{self.id()}.html"
        self.assertEqual(run(*args, "--draw", path, input=input).returncode, status)
        self.browser.open(path, **size)

    def tearDown(self):
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown") + self.browser.seen("Log.entryAdded"), [])
        self.assertEqual([event["request"]["url"][:5] for event in self.browser.seen("Network.requestWillBeSent")], ["file:"])

    def status(self):
        return self.browser.texts("#status")[0]

    def shown(self, selector):
        return self.browser.value(f"[...document.querySelectorAll('{selector}')].filter((found) => found.getBoundingClientRect().width).length")

    def places(self):
        return self.browser.value("[...document.querySelectorAll('#board .pieces > g')].map((piece) => piece.getAttribute('transform'))")

    def test_stepping_through_a_level(self):
        browser = self.browser
        self.open("-c", "dungeon", "--softlocks", input="Kk@K>\n")
        browser.press("End")
        self.assertEqual(self.status(), "Move 2 of 2: L. Stuck for good. Holding: nothing")
        browser.click("#route")
        self.assertEqual((self.shown("#board [data-tile]"), self.places()), (4, ["translate(100 20)"]))
        browser.press("ArrowRight")
        self.assertEqual((self.status(), self.shown("#board [data-tile]"), self.places()), ("Move 1 of 4: L. Holding: 1 small key", 3, ["translate(60 20)"]))
        browser.click("#events li:last-child button")
        self.assertEqual((self.status(), self.shown("#board [data-tile]"), self.shown("#board .changes use")), ("Move 3 of 4: R. Holding: nothing", 2, 1))
        browser.value("byId('slider').value = 1; byId('slider').dispatchEvent(new Event('input'))")
        browser.click("#back")
        self.assertEqual((self.status(), self.shown("#board [data-tile]")), ("Move 0 of 4. Holding: nothing", 4))
        browser.press(" ")
        self.assertEqual(browser.texts("#play"), ["Pause"])
        browser.value("new Promise((done) => setInterval(() => byId('play').textContent === 'Play' && done(), 20))")
        self.assertIn("Move 4 of 4: R. Won.", self.status())

    def test_a_thousand_levels(self):
        browser = self.browser
        levels = {500: "@#>", 700: "Kk@K>", 900: "@?"}
        self.open("-c", "dungeon", "--softlocks", "--keep-going", status=2,
                  input="".join(f"; <i>Level {number}\n{levels.get(number, '@' + '.' * (number % 7) + '>')}\n" for number in range(1000)))
        titles = browser.texts("#rows button")
        self.assertEqual((len(titles), titles[:4]), (1000, ["<i>Level 900", "<i>Level 500", "<i>Level 700", "<i>Level 0"]))
        browser.press("n")
        self.assertEqual(browser.texts("#title, #reasons li"), ["<i>Level 500", "The exit at 1,3 is cut off: no way leads there"])
        browser.click("[data-sort=moves]")
        self.assertEqual(browser.texts("#rows button")[:2], ["<i>Level 0", "<i>Level 7"])
        browser.value("byId('filter').focus()")
        for key in "l 70":
            browser.press(key)
        self.assertEqual(sorted(browser.texts("#rows button")), sorted(f"<i>Level {number}" for number in (70, *range(700, 710))))
        for key in ["Tab"] * 6 + ["Enter"]:
            browser.press(key)
        self.assertEqual(browser.texts("#title"), browser.texts("#rows button")[:1])

    def test_crates_move(self):
        self.open("-p", "sokoban", input="7#|#@-$-.#|7#\n")
        self.browser.press("ArrowRight")
        self.assertEqual(self.places(), ["translate(140 60)", "translate(100 60)"])
        self.browser.press("End")
        self.assertEqual(self.places(), ["translate(220 60)", "translate(180 60)"])

    def test_a_plugin_that_does_not_draw(self):
        self.open("-p", "hanoi", input="3 2\n")
        first = self.status()
        self.browser.press("End")
        self.assertEqual((self.shown("#board"), self.status()[:11]), (0, "Move 3 of 3"))
        self.assertNotEqual(self.status().split(". ")[-1], first.split(". ")[-1])

    def test_zooming_on_a_narrow_screen(self):
        self.open("-c", "dungeon", input="@>\n" + ("." * 100 + "\n") * 99, width=360)
        width = "document.querySelector('#board svg').getBoundingClientRect().width"
        fitted = self.browser.value(width)
        self.browser.press("+")
        self.assertGreater(self.browser.value(width), 1.2 * fitted)
        self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), 360)

    @unittest.skipUnless(HAS_ROOMS, "this build has no Graphviz")
    def test_a_graph_of_rooms(self):
        self.open("-p", "rooms", "--example")
        self.browser.press("ArrowRight")
        self.assertEqual(self.status(), "Move 1 of 4: armoury. Holding: bow, key")
