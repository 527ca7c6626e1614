"""What can be said of the static app without its engine."""

import json
import re

import pytest

from tools.phone.building import build
from tools.phone.engine.fetching import BuildError
from tools.phone.site import write_site


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("site")
    write_site(made)
    return made


def test_no_address_starts_from_the_root_or_names_a_host(folder):
    address = re.compile(r"""["'`(](/(?:static|page|manifest)|https?://(?!www\.w3\.org))""")
    texts = [path for path in folder.rglob("*") if path.suffix in (".css", ".html", ".js")]
    texts += [folder / "manifest.webmanifest", folder / "page/setup"]
    assert [path.name for path in texts if address.search(path.read_text("utf-8"))] == []


def test_the_service_worker_keeps_every_file(folder):
    first_line = (folder / "service-worker.js").read_text("utf-8").partition(";\n")[0]
    listed = json.loads(first_line.removeprefix("const FILES = "))
    held = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    assert listed.keys() == held - {"service-worker.js"}
    assert listed["page/fruit/1"]["type"] == "image/png"


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BuildError, match="holds other files"):
        build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"
