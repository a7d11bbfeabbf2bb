"""Serves build-web/ on this machine, and shows it in a headless Chromium."""
import functools
import http.server
import io
import os
import pathlib
import shutil
import tempfile
import threading
import time

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

ROOT = pathlib.Path(__file__).resolve().parents[3]
SITE = ROOT / "build-web"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class Browser:
    def __init__(self, *flags):
        self.downloads = tempfile.TemporaryDirectory()
        handler = functools.partial(QuietHandler, directory=SITE)
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.origin = f"http://127.0.0.1:{self.server.server_port}"

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ["--headless", "--disable-quic", "--no-first-run", "--disable-sync", "--no-proxy-server",
                     "--disable-background-networking", "--disable-component-update",
                     "--disable-dev-shm-usage", *flags]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium does not start as root without it.
        options.add_experimental_option("prefs", {
            "download.default_directory": self.downloads.name,
            "profile.default_content_setting_values.automatic_downloads": 1})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.send("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        self.resize(1280, 720)

    def close(self):
        self.driver.quit()
        self.server.shutdown()
        self.server.server_close()
        self.downloads.cleanup()

    def send(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def value(self, expression):
        return self.driver.execute_script("return " + expression)

    def wait_for(self, read, test=bool):
        """Returns what `read` gives, once that passes the test."""
        deadline = time.monotonic() + 60
        while not test(value := read()):
            if time.monotonic() > deadline:
                raise AssertionError(f"Waited in vain, at {value!r}: {self.value('document.body.innerText')}")
            time.sleep(0.05)
        return value

    def wait_for_text(self, expression, part):
        return self.wait_for(lambda: self.value(expression), lambda text: part in text)

    def load(self, fragment=""):
        self.driver.get("about:blank")
        self.driver.get(f"{self.origin}/{fragment}")

    def open(self, fragment=""):
        self.load(fragment)
        self.wait_for(lambda: self.value("document.getElementById('cover').hidden || stopped"))
        assert not self.value("stopped"), self.value("document.body.innerText")

    def settle(self, turns=4):
        """Waits for the viewer to take some turns, since it takes one press or release in each."""
        for _ in range(turns):
            self.driver.execute_async_script("requestAnimationFrame(arguments[0])")

    def resize(self, width, height, density=1):
        self.send("Emulation.setDeviceMetricsOverride",
                  width=width, height=height, deviceScaleFactor=density, mobile=False)

    def press(self, *keys, holding=None):
        for key in keys:
            actions = webdriver.ActionChains(self.driver)
            (actions.key_down(holding).send_keys(key).key_up(holding) if holding else actions.send_keys(key)).perform()
            self.settle(6)

    def drag(self, *points):
        """With one point, it is a click."""
        steps = [("mouseMoved", points[0]), ("mousePressed", points[0]),
                 *(("mouseMoved", point) for point in points[1:]), ("mouseReleased", points[-1])]
        for kind, (x, y) in steps:
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
            self.settle()

    def drop(self, *files):
        data = {"items": [], "files": [str(file) for file in files], "dragOperationsMask": 1}
        for kind in ["dragEnter", "dragOver", "drop"]:
            self.send("Input.dispatchDragEvent", type=kind, x=200, y=200, data=data)

    def download(self, name):
        file = pathlib.Path(self.downloads.name) / name
        self.wait_for(lambda: file.exists() and file.stat().st_size)
        return file

    def screenshot(self):
        self.settle()
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
