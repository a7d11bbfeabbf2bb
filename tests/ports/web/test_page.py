#!/usr/bin/python3
"""Uses the page in build-web/ as a person would. What it saves is checked with build/vaquita."""
import pathlib
import subprocess
import sys
import tempfile
import unittest

sys.dont_write_bytecode = True
from selenium.webdriver import Keys

from browser import ROOT, Browser

TITLE = "document.title"
ADDRESS = "location.hash"
NOTICES = "document.getElementById('notices').textContent"
MESSAGE = "document.getElementById('message').textContent"
CANVAS_SIZE = "[canvas.width, canvas.height]"
TREES = ROOT / "docs/examples/trees.gxs"


def vaquita(*arguments):
    subprocess.run([ROOT / "build/vaquita", *arguments], check=True, stdout=subprocess.DEVNULL)


class PageTest(unittest.TestCase):
    flags = ["--disable-gpu", "--disable-webgl"]

    @classmethod
    def setUpClass(cls):
        cls.page = Browser(*cls.flags)
        cls.addClassCleanup(cls.page.close)

    def setUp(self):
        self.page.resize(1280, 720)

    def go_to_first_frame(self):
        self.page.press(Keys.SPACE, Keys.HOME)
        self.page.wait_for(lambda: self.page.value(TITLE), lambda title: "frame 0 " in title and "paused" in title)

    def check_size_and_density(self):
        page = self.page
        page.open("#triangle?first=FF0000&second=FF0000&third=FF0000&dither=off")
        self.go_to_first_frame()
        for width, height, density in [(1280, 720, 1), (900, 500, 2), (1100, 640, 1.25)]:
            page.resize(width, height, density)
            pixels = [round(width * density), round(height * density)]
            page.wait_for(lambda: page.value(CANVAS_SIZE), lambda size: size == pixels)
            picture = page.screenshot()
            self.assertEqual(list(picture.size), pixels)
            # The triangle is in the middle of what the lesson's panel leaves.
            panel = min(420, 0.45 * width)
            self.assertEqual(picture.getpixel((int((width - panel) / 2 * density), pixels[1] // 2)), (255, 0, 0))


class WithoutGpu(PageTest):
    def test_lesson_and_its_address(self):
        page = self.page
        page.open()
        page.drag((640, 130))
        page.wait_for_text(ADDRESS, "#projection")
        self.go_to_first_frame()
        page.press(Keys.DOWN, Keys.RIGHT, Keys.RIGHT)
        page.wait_for_text(ADDRESS, "#projection?fov=50.5")
        page.drag((400, 300), (420, 300), (460, 300))
        address = page.wait_for(lambda: page.value(ADDRESS), lambda address: "camera-yaw" in address)
        page.driver.back()
        page.wait_for(lambda: page.value(TITLE), lambda title: title == "Vaquita")

        # Whoever follows the link sees the very pixels that the native program draws.
        page.open(address)
        self.go_to_first_frame()
        page.press("s")
        settings = [f"--set={setting}" for setting in address.split("?")[1].split("&")]
        vaquita("diff", "projection", page.download("projection-frame_0000.png"), *settings)
        requests = page.value("performance.getEntriesByType('resource').map(entry => entry.name)")
        self.assertEqual([name for name in requests if not name.startswith(page.origin + "/")], [])

    def test_bad_addresses(self):
        page = self.page
        page.open("#nothing<b>")
        page.wait_for_text(NOTICES, "There is no lesson named 'nothing%3cb%3e'")
        for address, notice, title in [
                ("#cube?%3Cb%3E%s%n{}=1", "there is no control named '<b>%s%n{}'", "cube"),
                ("#projection?fov=1e99", "fov: expected a number", "projection"),
                ("#fog?" + "a" * 5000, "too long", "Vaquita")]:
            page.driver.execute_script("location.hash = arguments[0]", address)
            page.wait_for_text(NOTICES, notice)
            page.wait_for(lambda: page.value(TITLE), lambda text: text.startswith(title))
            self.assertEqual(page.value("document.querySelectorAll('b').length"), 0)

    def test_pixel_history_of_a_picked_file(self):
        page = self.page
        page.open()
        page.driver.find_element("id", "picker").send_keys(str(TREES))
        page.wait_for_text(TITLE, "trees.gxs")
        page.press("d")
        page.drag((385, 220))
        page.press("c", holding=Keys.CONTROL)
        history = page.wait_for(lambda: page.value("navigator.clipboard.readText()"))
        # The sky loses to the clear corner of a tree, as docs/debugger.md tells.
        self.assertRegex(history, r"draw 0: failed the alpha test, but stored its depth.*\ndraw 5: failed early z")

        page.press("s", holding=Keys.CONTROL)
        page.press(Keys.ENTER)
        vaquita("diff", TREES, page.download("trees-edited.gxs"))

    def test_dropped_files(self):
        page = self.page
        page.open()
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            for file, text, notice in [("empty.dff", "", "empty.dff"), ("short.dol", "DOL", "short.dol"),
                                       ("fehlerhaft ä.gxs", "gxs 1\nnonsense", "fehlerhaft ä.gxs:2"),
                                       ("broken.glb", "glTF", "broken.glb"), ("notes.txt", "", "kinds of file: .dol")]:
                (folder / file).write_text(text)
                page.drop(folder / file)
                page.wait_for_text(NOTICES, notice)

            model = folder / "model"
            model.mkdir()
            (model / "green.mtl").write_text("newmtl green\nKd 0 1 0\n")
            (model / "leaf.obj").write_text("mtllib green.mtl\nusemtl green\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
            page.drop(model)
            page.wait_for_text(TITLE, "leaf.obj")
            self.go_to_first_frame()
            page.press("s")
            vaquita("diff", model / "leaf.obj", page.download("leaf-frame_0000.png"))

        for file in [min((ROOT / "tests/conformance/captures").glob("*.dff")), ROOT / "examples/cube.dol"]:
            page.drop(file)
            page.wait_for_text(TITLE, file.name + " - frame")

    def test_size_and_density(self):
        self.check_size_and_density()

    def test_browser_without_simd(self):
        page = self.page
        script = page.send("Page.addScriptToEvaluateOnNewDocument", source="WebAssembly.validate = () => false")
        self.addCleanup(page.send, "Page.removeScriptToEvaluateOnNewDocument", **script)
        page.load()
        page.wait_for_text(MESSAGE, "This browser lacks WebAssembly SIMD")


class WithWebGl(PageTest):
    flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist"]

    def test_size_and_density(self):
        # The page would not use SwiftShader if it could learn its name.
        self.page.send("Page.addScriptToEvaluateOnNewDocument", source="""
            const getExtension = WebGLRenderingContext.prototype.getExtension;
            WebGLRenderingContext.prototype.getExtension = function(name) {
              return name === 'WEBGL_debug_renderer_info' ? null : getExtension.call(this, name);
            };""")
        self.check_size_and_density()
        self.assertTrue(self.page.value("!!canvas.getContext('webgl')"))


if __name__ == "__main__":
    unittest.main()
