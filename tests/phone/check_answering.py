"""Once it is installed, the app does all of the page's work with the network cut."""

import base64
import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms
from playwright.sync_api import expect

import gridglance
from gridglance import looks, pipeline
from gridglance.page.details import Upload
from gridglance.page.routes import find
from gridglance.solver import FAMILIES
from gridglance.vision.options import ReadOptions
from tools.phone.building import gzipped_megabytes
from tools.phone.driving import post, share, visit, wait_for_answer

SAMPLES = Path(__file__).parents[2] / "samples"
ANSWER = {"mode": "answer"}
BOARD = ANSWER | {"text": "1.3.\n3..2\n2..3\n.3.1"}
OFFERED = [each["name"] for each in json.loads(find("GET", "setup").reply("setup").body)["samples"]]


def sample(stem):
    return next(SAMPLES.glob(f"{stem}.[pj][np]g"))


def installed(data, details=ANSWER):
    reply = find("POST", "result").reply("result", json.dumps(details), Upload(data))
    return json.loads(reply.body)


def saved(image, form, **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def pixels(data, block=1):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB").reduce(block), int)


def original(result):
    return pixels(base64.b64decode(result["original"]["url"].partition(",")[2]))


@pytest.fixture(scope="module")
def phone(start_phone, host, tmp_path_factory):
    """Installed, closed, cut off and started again."""
    profile = tmp_path_factory.mktemp("profile")
    first = start_phone(profile, host.url)
    post(visit(first.pages[0], host.url), "result", BOARD)  # by when it has its snapshot
    first.close()
    host.is_cut = True
    return start_phone(profile, host.url, offline=True)


@pytest.fixture(scope="module")
def warm(phone, host):
    return visit(phone.new_page(), host.url)


@pytest.fixture
def tab(phone):
    with phone.new_page() as page:
        yield page


def expect_the_installed_answer(page, picture):
    wait_for_answer(page)
    with page.expect_download() as waiting:
        page.locator("#download").click()
    wanted = gridglance.solve(picture)
    assert wanted.status == "solved"
    # In blocks, where a wrong symbol shows, and a grid that is rounded a pixel aside does not.
    there, here = (pixels(png, 16) for png in (waiting.value.path().read_bytes(), wanted.to_png()))
    assert np.abs(there - here).max() < 48


def test_a_shared_fruit_puzzle_is_answered(tab, host):
    share(tab, host.url, sample("fruit-plain"))
    expect_the_installed_answer(tab, sample("fruit-plain"))


def test_a_sudoku_that_is_picked_while_the_engine_starts_is_answered(tab, host):
    tab.goto(host.url)
    tab.wait_for_selector("html[data-started]", state="attached")
    tab.set_input_files("#picker", sample("sudoku-light"))
    expect_the_installed_answer(tab, sample("sudoku-light"))


@pytest.mark.parametrize("name", OFFERED)
def test_each_offered_sample_is_read_as_the_installed_product_reads_it(warm, name):
    data = (SAMPLES / name).read_bytes()
    there, here = post(warm, "result", ANSWER, data), installed(data)
    assert "refused" not in there
    assert (there["status"], there["text"]) == (here["status"], here["text"])


def test_no_sample_meets_a_fault_or_is_solved_as_another_board(warm):
    for picture in sorted(SAMPLES.glob("*.[pj][np]g")):
        there = post(warm, "result", ANSWER, picture.read_bytes())
        assert "refused" not in there, picture.name
        if there["status"] == "solved":
            assert there["text"] == installed(picture.read_bytes())["text"], picture.name


@pytest.mark.parametrize("mode", ["hint", "mistakes"])
def test_hints_and_mistakes_are_the_same_too(warm, mode):
    data, asked = sample("sudoku-wrong-entry").read_bytes(), {"mode": mode}
    assert post(warm, "result", asked, data)["message"] == installed(data, asked)["message"]


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_each_puzzle_can_be_played(warm, family):
    variant = (family.variant_names or ["classic"])[0]
    wanted = {"puzzle": family.name, "size": family.default_size, "variant": variant}
    game = post(warm, "game/new", wanted | {"level": family.levels[0]})
    names = [symbol["name"] for symbol in game["look"]["symbols"]]
    assert post(warm, "game/hint", {"board": game["board"], "names": names})["steps"]


@pytest.mark.parametrize("route", ["coach/walk", "coach/rating"])
def test_the_coach_works(warm, route):
    game = post(
        warm, "game/new", {"puzzle": "sudoku", "size": 4, "variant": "classic", "level": "easy"}
    )
    assert "refused" not in post(warm, route, {"board": game["board"], "names": [*"1234"]})


def test_a_practice_puzzle_is_found(warm):
    assert post(warm, "coach/practice", {"puzzle": "sudoku", "technique": "X-wing"})["board"]


def test_every_picture_of_the_first_screen_shows(warm):
    shown = "[...document.images].filter((i) => i.src).map((i) => i.decode())"
    assert len(warm.evaluate(f"Promise.all({shown})")) > len(OFFERED)


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "AVIF"])
def test_a_turned_picture_in_wide_colours_opens(warm, form):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    image = Image.new("RGB", (120, 200), (200, 60, 40))
    image.paste((40, 170, 90), (0, 0, 120, 100))
    data = saved(image, form, exif=exif, icc_profile=swapped_profile(), quality=95)
    asked = ANSWER | {"with_original": True}
    there, here = original(post(warm, "result", asked, data)), original(installed(data, asked))
    assert there.shape == here.shape == (120, 200, 3)
    assert here[60, 20, 1] > here[60, 20, 0], "the profile did nothing"
    assert np.abs(there - here)[:, [20, 180]].max() < 8


def swapped_profile():
    """As unlike sRGB as can be: its red is green, and its green red."""
    plain = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return plain.replace(b"rXYZ", b"????").replace(b"gXYZ", b"rXYZ").replace(b"????", b"gXYZ")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "This browser cannot open shot"),
        (b"\x89PNG\r\n\x1a\n\0\0", "damaged"),
        (sample("sudoku-light").read_bytes()[:3000], "cut off"),
        (
            saved(Image.effect_noise((99, 99), 50), "JPEG").replace(b"\xff\xc4", b"\xff\xc9"),
            "damaged",
        ),
    ],
    ids=["heic", "header", "cut", "jpeg"],
)
def test_a_bad_picture_gets_its_cause(warm, data, cause):
    refusal = post(warm, "result", ANSWER, data)
    assert refusal["code"] == 400
    assert cause in refusal["refused"]


def test_korean_text_is_decoded(warm):
    data = "# 스도쿠 문제\n1.3.\n3..2\n2..3\n.3.1".encode("cp949")
    assert post(warm, "result", ANSWER, data)["status"] == "solved"


def test_a_look_lasts_reaches_other_tabs_and_opens_in_the_installed_product(warm, tab, host):
    picture = sample("fruit-plain")
    assert post(warm, "look", {"name": "내 게임"}, picture.read_bytes())["taken"] is None
    visit(tab, host.url).get_by_role("button", name="Remembered games").click()
    with tab.expect_download() as waiting:
        tab.get_by_role("button", name="Export 내 게임").click()
    looks.import_look("carried", waiting.value.path().read_bytes())
    assert gridglance.solve(picture).to_dict()["look"] == "carried"

    looks.remember("from here", pipeline.take_in(sample("sudoku-light"), "It", ReadOptions()))
    tab.set_input_files("#look-picker", looks.folder() / "from here.json")
    expect(tab.locator("#looks li span")).to_have_text(["from here", "내 게임"])
    for name in ("from here", "내 게임"):
        assert "refused" not in post(warm, "looks/forget", {"name": name})


def busy_worker(page, script):
    """Makes the worker run this at its next request."""
    post(page, "result", BOARD)
    page.workers[0].evaluate(f"() => {{ self.onmessage = () => {{ {script} }}; }}")


def test_a_search_that_never_ends_can_be_cancelled(tab, host):
    busy_worker(visit(tab, host.url), "for (;;);")
    tab.set_input_files("#picker", sample("sudoku-light"))
    tab.locator("#cancel").click()
    assert post(tab, "result", BOARD)["status"] == "solved"


def test_a_worker_that_runs_out_of_memory_restarts_and_says_so(tab, host):
    post(visit(tab, host.url), "result", BOARD)
    tab.workers[0].evaluate("() => { WebAssembly.Memory.prototype.grow = () => { throw 0; }; }")
    photo = saved(Image.new("RGB", (9000, 9000)), "JPEG")
    assert "out of memory" in post(tab, "result", ANSWER, photo)["refused"]
    assert post(tab, "result", BOARD)["status"] == "solved"


def test_nothing_is_asked_for_outside_its_own_path(phone, host):
    assert host.asked
    assert all(path.startswith("/some/where/") for path in host.asked)


def test_the_download_is_small(app):
    assert gzipped_megabytes(app) < 25
