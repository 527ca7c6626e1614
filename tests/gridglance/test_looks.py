"""Learning a game's look, and reading with it."""

import json
import logging
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gridglance import files, looks
from gridglance.pipeline import read_image
from gridglance.solver import GridglanceError
from gridglance.vision import read
from gridglance.vision.looks import learning
from gridglance.vision.looks.file_form import look_from_bytes
from gridglance.vision.options import Fix, ReadOptions
from tools.drawing.assets import bundled_assets
from tools.drawing.families.fruit import Stall
from tools.drawing.labelled import save
from tools.drawing.pictures import Stance, hue_turned
from tools.drawing.presets import CREAM, DARK, LIGHT, preset_scene
from tools.drawing.rng import Rng
from tools.drawing.screen import paint
from tools.drawing.shapes import made_fruit

TINTED = CREAM | {"given_shade": (200, 176, 132), "given_shape": "inset"}


def fruit_scene(seed, look=TINTED, played=0.3):
    """Its apples are purple, its grapes green and its melons red, and all outgrow their tiles."""
    scene = preset_scene(Rng(seed), bundled_assets(), look, 8, played, board_pixels=440)
    pieces = list(map(hue_turned, scene.pieces, (0.78, 0.5, 0, 0.8)))
    return replace(scene, pieces=pieces, board_painter=Stall(Stance(1.05, lift=0.1), False, 0))


def image_of(scene):
    return paint(Rng(0), bundled_assets(), scene).image


def saved(scene, name="shot.png", labelled=True):
    save(path := Path(name), scene, paint(Rng(0), bundled_assets(), scene))
    if not labelled:
        path.with_suffix(".txt").unlink()
    return path


def reading_of(scene):
    return read_image(image_of(scene), ReadOptions(ocr="builtin")).reading


def told(scene):
    position = scene.position
    fixes = tuple(
        Fix(cell // position.size + 1, cell % position.size + 1, str(v), cell in position.entered)
        for cell, v in enumerate(position.cells)
    )
    return read_image(image_of(scene), ReadOptions(ocr="builtin", fixes=fixes))


FIRST, SECOND = fruit_scene("first"), fruit_scene("second")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDGLANCE_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="module")
def lesson():
    return told(FIRST)


@pytest.fixture
def stall(lesson):
    looks.remember("stall", lesson)
    return looks.folder() / "stall.json"


def test_a_label_teaches_names_that_the_colours_get_wrong(cli):
    other = saved(SECOND, "other.png", labelled=False)
    (before,) = cli("read", "--json", other).records
    assert cli("learn", saved(FIRST), "--as", "과일 가게").exit_code == 0
    (after,) = cli("read", "--json", other).records
    assert tuple(np.ravel(before["board"])) != SECOND.position.cells
    assert tuple(np.ravel(after["board"])) == SECOND.position.cells
    assert (before["look"], after["look"]) == (None, "과일 가게")
    assert cli("looks").stdout.startswith("과일 가게")
    assert cli("looks", "--forget", "과일 가게").exit_code == 0
    assert (cli("looks").stdout, looks.names()) == ("", [])


def test_without_a_label_one_cell_of_each_fruit_teaches_them(cli):
    cells = [FIRST.position.cells.index(fruit) for fruit in (1, 2, 3, 4)]
    fixes = [f"--set=r{c // 8 + 1}c{c % 8 + 1}={FIRST.position.cells[c]}" for c in cells]
    assert cli("learn", saved(FIRST, labelled=False), "--as", "stall", *fixes).exit_code == 0
    assert reading_of(SECOND).cells == SECOND.position.cells


def test_a_look_learnt_after_a_renaming_reads_the_next_screen_with_those_names(cli):
    before, other = reading_of(FIRST).cells, reading_of(SECOND).cells
    row, column = divmod(before.index(1), 8)
    renaming = f"--set=r{row + 1}c{column + 1}=grape"
    assert cli("learn", saved(FIRST, labelled=False), "--as", "stall", renaming).exit_code == 0
    assert reading_of(SECOND).cells == tuple({1: 2, 2: 1}.get(fruit, fruit) for fruit in other)


def test_a_smaller_compressed_screenshot_is_the_same_game_and_its_entries_are_known(stall):
    image = Image.fromarray(image_of(SECOND))
    image.resize([side * 3 // 4 for side in image.size]).save("small.jpg", quality=70)
    reading = read_image(np.asarray(Image.open("small.jpg")), ReadOptions()).reading
    known = reading.evidence.known_entries
    assert reading.cells == SECOND.position.cells
    assert {cell for cell, is_entry in known.items() if is_entry} <= SECOND.position.entered
    assert len(known) > 0.7 * np.count_nonzero(reading.cells)
    assert all((cell in reading.entered) == is_entry for cell, is_entry in known.items())


@pytest.mark.parametrize(
    "scene",
    [
        replace(SECOND, pieces=list(map(hue_turned, made_fruit(Rng(1)), (0.78, 0.5, 0, 0.8)))),
        replace(SECOND, pieces=[*SECOND.pieces[:3], hue_turned(SECOND.pieces[3], 0.6)]),
        fruit_scene("second", DARK),
    ],
    ids=["other artwork", "one other fruit", "other tiles and screen"],
)
def test_a_look_never_applies_to_another_game(stall, scene):
    assert reading_of(scene).evidence.look_name is None


def without(scene, fruit):
    cells = tuple(value * (value != fruit) for value in scene.position.cells)
    entered = frozenset(cell for cell in scene.position.entered if cells[cell])
    return replace(scene, position=replace(scene.position, cells=cells, entered=entered))


def test_a_look_that_lacks_a_fruit_still_works(cli):
    assert "grape" in cli("learn", saved(without(FIRST, 2)), "--as", "stall").stderr
    reading = reading_of(SECOND)
    assert (reading.cells, reading.evidence.look_name) == (SECOND.position.cells, "stall")


def test_a_fruit_that_the_board_lacks_is_drawn_from_the_look(stall):
    apple = reading_of(without(SECOND, 1)).look.sprites[1]
    red, green, blue = apple[apple[..., 3] > 128, :3].mean(axis=0)
    assert min(red, blue) > green


def test_the_stored_place_serves_where_the_search_finds_nothing(stall, monkeypatch):
    monkeypatch.setattr(read, "MOST_PLACES", 0)
    monkeypatch.setattr(read, "OVERVIEW_SIDES", (160,))
    assert reading_of(SECOND).cells == SECOND.position.cells
    assert reading_of(fruit_scene("second", DARK)) is None


def test_a_look_of_digits_mends_a_font_that_is_always_misread():
    first, second, other = (
        preset_scene(Rng(seed), bundled_assets(), look, 6, board_pixels=330)
        for seed, look in ((1, LIGHT), (2, LIGHT), (2, LIGHT | {"height": 0.62}))
    )

    def swapped(cells):
        return tuple({1: 2, 2: 1}.get(value, value) for value in cells)

    truth = replace(first.position, cells=swapped(first.position.cells))
    fixes = tuple(Fix(c // 6 + 1, c % 6 + 1, str(value)) for c, value in enumerate(truth.cells))
    looks.remember("odd font", read_image(image_of(first), ReadOptions(ocr="builtin", fixes=fixes)))
    assert reading_of(second).cells == swapped(second.position.cells)
    assert reading_of(other).evidence.look_name is None


def test_a_look_is_replaced_only_when_that_is_asked_for(cli, stall):
    stall.write_text("mine")
    refused = cli("learn", image := saved(FIRST), "--as", "STALL")
    assert (refused.exit_code, stall.read_text()) == (2, "mine")
    assert "--replace" in refused.stderr
    assert cli("learn", image, "--as", "STALL", "--replace").exit_code == 0
    assert [look.name for look in looks.stored()] == ["stall"]


@pytest.mark.parametrize(
    "name", ["", " ", "../up", "a/b", "a\\b", ".hidden", "a\nb", "CON", "x" * 61]
)
def test_a_name_that_is_no_plain_file_name_is_refused(lesson, name):
    with pytest.raises(GridglanceError, match="name"):
        looks.remember(name, lesson)
    assert not files.home().exists()


def test_a_label_of_another_board_teaches_nothing(cli):
    image = saved(FIRST)
    saved(SECOND, "other.png").with_suffix(".txt").replace(image.with_suffix(".txt"))
    refused = cli("learn", image, "--as", "stall")
    assert (refused.exit_code, looks.names()) == (2, [])
    assert "label" in refused.stderr


def test_forgetting_an_unknown_look_names_those_there_are(cli, stall):
    refused = cli("looks", "--forget", "../stall")
    assert (refused.exit_code, stall.exists()) == (2, True)
    assert "The looks are: stall." in refused.stderr


def test_a_broken_look_is_skipped_with_one_warning_and_kept(stall, caplog):
    broken = stall.with_name("broken.json")
    broken.write_bytes(stall.read_bytes()[:5000])
    with caplog.at_level(logging.WARNING):
        assert [look.name for look in looks.stored() + looks.stored()] == ["stall", "stall"]
    assert len(caplog.messages) == 1
    assert "broken.json" in caplog.text
    assert looks.names() == ["broken", "stall"]


def test_a_look_of_an_unknown_puzzle_is_skipped(stall):
    stall.write_text(json.dumps(json.loads(stall.read_bytes()) | {"puzzle": "kakuro"}))
    assert looks.stored() == ()


def test_any_damaged_field_is_refused_in_words(stall):
    form = json.loads(stall.read_bytes())
    assert (form["format"], form["version"]) == ("gridglance-look", 1)
    for key in form.keys() - {"puzzle"}:
        for value in ("text", [[1]], {"1": "AAAA"}, 1e999):
            with pytest.raises(GridglanceError):
                look_from_bytes(json.dumps(form | {key: value}).encode(), "stall")
    with pytest.raises(GridglanceError, match="newer"):
        look_from_bytes(json.dumps(form | {"version": 2}).encode(), "stall")


def test_a_look_whose_puzzle_has_other_symbols_is_skipped_with_a_warning(stall, caplog):
    stall.write_text(json.dumps(json.loads(stall.read_bytes()) | {"puzzle": "tango"}))
    assert reading_of(SECOND).rules.name == "fruit"
    assert "it has 4 symbols, which no 8x8 Tango puzzle has" in caplog.text


def test_a_damaged_picture_is_found_before_the_look_is_needed(stall):
    form = json.loads(stall.read_bytes())
    form["sheet"] = form["sheet"][:2000] + "AAAA" + form["sheet"][2004:]
    with pytest.raises(GridglanceError, match="damaged"):
        look_from_bytes(json.dumps(form).encode(), "stall")


def test_a_look_travels_as_bytes(stall):
    data = looks.export_look("STALL")
    with pytest.raises(looks.NameTaken):
        looks.import_look("stall", data)
    with pytest.raises(GridglanceError, match="The look cut cannot be used: its file is damaged"):
        looks.import_look("cut", data[:5000])
    looks.forget("stall")
    looks.import_look("market", data)
    assert (looks.names(), looks.export_look("market")) == (["market"], data)
    assert reading_of(SECOND).evidence.look_name == "market"


def test_of_two_lessons_of_one_name_at_once_the_later_is_refused(lesson, monkeypatch):
    def learn_slowly(*given):
        files.make_folder(looks.folder())
        (looks.folder() / "stall.json").write_text("the quicker one's")
        return learn(*given)

    learn = learning.learn
    monkeypatch.setattr(learning, "learn", learn_slowly)
    with pytest.raises(looks.NameTaken):
        looks.remember("stall", lesson)
    assert (looks.folder() / "stall.json").read_text() == "the quicker one's"


def test_of_many_looks_of_one_game_the_newest_is_used(stall):
    for number in range(4):
        looks.import_look(f"copy {number}", stall.read_bytes())
    looks.remember("newest", told(fruit_scene("third")))
    assert reading_of(FIRST).evidence.look_name == "newest"
