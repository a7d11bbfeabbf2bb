#!/usr/bin/python3
"""Measures the page in build-web/: its size, its first picture, and the rate of each lesson named.

usage: taskset -c 0 tests/ports/web/measure.py [LESSON...]
"""
import gzip
import sys
import time

sys.dont_write_bytecode = True
from browser import SITE, Browser

# This notes when the cover comes off, and when the frame after that begins.
TIME_FIRST_PICTURE = """
    new MutationObserver((changes, observer) => {
      if (!document.getElementById('cover')?.hidden) return;
      observer.disconnect();
      requestAnimationFrame(() => window.firstPicture = performance.now());
    }).observe(document, {attributes: true, subtree: true});"""

page = Browser("--disable-gpu", "--disable-webgl")
try:
    page.send("Page.addScriptToEvaluateOnNewDocument", source=TIME_FIRST_PICTURE)
    time.sleep(2)  # Chromium is still busy starting.
    page.open()
    print(f"first picture: {page.wait_for(lambda: page.value('window.firstPicture')):.0f} ms", flush=True)
    for lesson in sys.argv[1:]:
        page.driver.execute_script("location.hash = arguments[0]", lesson)
        time.sleep(5)  # At first the browser is still optimising the code, on the same core.
        print(page.driver.title, flush=True)
finally:
    page.close()
files = [file for file in SITE.iterdir() if file.is_file()]
print(f"{sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6:.2f} MB with gzip")
