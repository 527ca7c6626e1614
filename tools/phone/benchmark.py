"""Measures the built app in Chromium against the installed product. It needs Linux's /proc.

python -m tools.phone.benchmark APP_FOLDER [IMAGE_FOLDER...] [--every N]
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from PIL import Image, ImageOps
from playwright.sync_api import Playwright, sync_playwright

from gridglance.files import IMAGE_SUFFIXES
from gridglance.page.details import Upload
from gridglance.page.routes import find
from gridglance.solver import GridglanceError
from tools.benchmark_server import megabytes
from tools.phone.archives import ROOT
from tools.phone.building import gzipped_megabytes
from tools.phone.driving import (
    RunsScripts,
    hosting,
    open_phone,
    post,
    seconds_to_answer,
    visit,
)

ASKED = {"mode": "answer"}
COLD_SAMPLES = ("fruit-plain", "sudoku-light")
COLD_RUNS = 3
SCREENSHOT_SIZE, PHOTO_SIZE = (1179, 2556), (3024, 4032)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("app", type=Path)
    parser.add_argument("images", type=Path, nargs="*", default=[ROOT / "samples"])
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth image")
    given = parser.parse_args()
    images = images_in(given.images)[:: given.every]

    print(f"Download, gzipped: {gzipped_megabytes(given.app):.1f} MB")
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        scratch = Path(temporary)
        os.environ["GRIDGLANCE_HOME"] = str(scratch / "home")
        with hosting(given.app) as host, open_phone(playwright, scratch / "profile") as phone:
            visit(phone.pages[0], host.url)
            host.is_cut = True
            compare(phone.pages[0], images)
        time_cold_starts(playwright, scratch, host.url)
        measure_memory(playwright, scratch, host.url)
    print(f"Load average: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


def images_in(folders: list[Path]) -> list[Path]:
    found = (path for folder in folders for path in sorted(folder.iterdir()))
    return [path for path in found if path.suffix in IMAGE_SUFFIXES]


def compare(page: RunsScripts, images: list[Path]) -> None:
    """Each side answers the page's own request, which reads, solves, draws and encodes."""
    pairs = []
    for image in [images[0], *images]:
        data = image.read_bytes()
        pairs.append((post(page, "result", ASKED, data, image.name), _installed(data)))
    del pairs[0]
    alike = 0
    for image, (there, here) in zip(images, pairs, strict=True):
        unlike = [key for key in ("status", "text") if there.get(key) != here.get(key)]
        alike += not unlike
        if unlike:
            statuses = f"{there.get('status') or there} there, {here.get('status')} here"
            print(f"  {image}: unlike in {' and '.join(unlike)}; {statuses}")
    print(f"The same board and status: {alike} of {len(images)}")
    seconds = median(there["seconds"] for there, _ in pairs)
    ratio = median(there["seconds"] / here["seconds"] for there, here in pairs)
    print(f"A warm image: {seconds:.2f} s, {ratio:.1f}x the installed product (medians)")


def time_cold_starts(playwright: Playwright, scratch: Path, url: str) -> None:
    for image in map(_sample, COLD_SAMPLES):
        command = [sys.executable, "-m", "gridglance", "solve", str(image), f"--out-dir={scratch}"]
        there, here = [], []
        for _ in range(COLD_RUNS):
            there.append(_shared_to_closed_app(playwright, scratch, url, image)[0])
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            here.append(time.perf_counter() - start)
        print(
            f"Shared to the closed app, {image.stem}: {median(there):.2f} s, "
            f"{median(there) / median(here):.1f}x the command line's {median(here):.2f} s"
        )


def measure_memory(playwright: Playwright, scratch: Path, url: str) -> None:
    for stem, size, name in (
        ("fruit-plain", SCREENSHOT_SIZE, "fruit screenshot.png"),
        ("sudoku-light", SCREENSHOT_SIZE, "Sudoku screenshot.png"),
        ("sudoku-light", PHOTO_SIZE, "12-megapixel photo.jpg"),
    ):
        _enlarged(_sample(stem), size).save(scratch / name)
        _, peak, code = _shared_to_closed_app(playwright, scratch, url, scratch / name)
        print(f"Peak memory, {Path(name).stem}: {peak} MB, of which {code} is Chromium's own files")


def _shared_to_closed_app(
    playwright: Playwright, scratch: Path, url: str, image: Path
) -> tuple[float, int, int]:
    """Seconds to the answer in a browser that has just started; then, in megabytes, the most
    that the app's process held, and the part that is mapped from files."""
    with open_phone(playwright, scratch / "profile", offline=True) as phone:
        page = phone.pages[0]
        page.wait_for_timeout(1500)  # The browser's own start is not the app's.
        seconds = seconds_to_answer(page, url, image)
        assert phone.browser
        listed = phone.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        pages = [each["id"] for each in listed["processInfo"] if each["type"] == "renderer"]
        app = max(pages, key=lambda process: megabytes(process, "VmHWM"))
        return seconds, megabytes(app, "VmHWM"), megabytes(app, "RssFile")


def _installed(data: bytes) -> dict[str, Any]:
    route, start = find("POST", "result"), time.perf_counter()
    assert route
    try:
        reply = route.reply("result", json.dumps(ASKED), Upload(data))
    except GridglanceError:
        reply = None
    seconds = time.perf_counter() - start
    return {**(json.loads(reply.body) if reply else {}), "seconds": seconds}


def _sample(stem: str) -> Path:
    return next((ROOT / "samples").glob(f"{stem}.[pj][np]g"))


def _enlarged(sample: Path, size: tuple[int, int]) -> Image.Image:
    return ImageOps.pad(Image.open(sample).convert("RGB"), size, color="white")


if __name__ == "__main__":
    main()
