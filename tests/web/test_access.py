"""Who gets in, and how the server starts."""

import io
import json
import re
import socket
import subprocess
import sys
from urllib.parse import urljoin

import cv2
import numpy as np
import pytest
from PIL import Image

from gridglance.solver import GridglanceError
from gridglance.web import serve
from gridglance.web.lan_token import lasting_token
from gridglance.web.network import lan_addresses
from gridglance.web.server import _invite_phone, _listen

BOARD = b"1.3.\n3..2\n2..3\n.3.1"
PATHS = ["/", "/static/main.js", "/page/setup", "/page/fruit/1", "/manifest.webmanifest", "/none"]


def token_of(server):
    return re.search(r"token=(\S+)", server.greeting)[1]


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "LOCALHOST"])
def test_loopback_names_are_served(server, host):
    assert server.request("/", Host=f"{host}:{server.port}").status == 200


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example", "192.0.2.7", ""])
def test_a_foreign_host_is_refused(server, host):
    reply = server.request("/", Host=f"{host}:{server.port}")
    assert reply.status == 403
    assert "address" in reply.json["message"]


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(server, origin):
    assert server.request("/api/solve", BOARD, Origin=origin).status == 403


def test_the_pages_own_origin_is_served(server):
    assert server.request("/api/solve", BOARD, Origin=server.url.rstrip("/")).status == 200


def test_a_refused_sender_of_a_long_body_hears_why(server):
    reply = server.request("/api/solve", bytes(20_000_000), Origin="http://evil.example")
    assert "other websites" in reply.json["message"]


@pytest.mark.parametrize("offer", ["", "?token=", "?token=wrong", "?token=%ED%95%9C"])
def test_nothing_is_served_without_the_token(lan_server, offer):
    assert {lan_server.request(path + offer).status for path in PATHS} == {403}
    assert lan_server.request("/api/solve" + offer, BOARD).status == 403


def test_the_token_works_in_the_address_in_a_header_and_then_as_a_cookie(lan_server):
    token = token_of(lan_server)
    cookie = lan_server.request(f"/?token={token}").headers["Set-Cookie"].partition(";")[0]
    replies = [
        lan_server.request(f"/api/solve?token={token}", BOARD),
        lan_server.request("/api/solve", BOARD, Authorization=f"Bearer {token}"),
        lan_server.request("/api/solve", BOARD, Cookie=cookie),
    ]
    assert [reply.json["status"] for reply in replies] == ["solved"] * 3


def test_the_token_does_not_excuse_a_foreign_host(lan_server):
    path = f"/?token={token_of(lan_server)}"
    assert lan_server.request(path, Host="evil.example").status == 403
    for address in lan_addresses():
        assert lan_server.request(path, Host=f"{address}:{lan_server.port}").status == 200


def test_the_token_lasts_in_a_private_file_until_it_is_renewed(start_server, monkeypatch, tmp_path):
    monkeypatch.setenv("GRIDGLANCE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("GRIDGLANCE_TOKEN", raising=False)
    first = lasting_token()
    assert lasting_token() == first

    renewed = start_server("--lan", "--new-token")
    assert lasting_token() == token_of(renewed) != first
    assert renewed.request(f"/?token={first}").status == 403
    (file,) = renewed.home.iterdir()
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0

    file.write_text("short")
    assert len(lasting_token()) >= 16
    monkeypatch.setenv("GRIDGLANCE_TOKEN", "k" * 16)
    assert lasting_token() == "k" * 16


def test_a_home_screen_icon_needs_no_cookie(lan_server):
    page = lan_server.request(f"/?token={token_of(lan_server)}")
    assert "Max-Age" in page.headers["Set-Cookie"]
    link = re.search(rb'rel="manifest" href="(\S+)"', page.body)[1].decode()
    cookie = page.headers["Set-Cookie"].partition(";")[0]
    manifest = json.loads(lan_server.request(urljoin("/", link), Cookie=cookie).body)
    assert lan_server.request(urljoin("/", manifest["start_url"])).body == page.body
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO(lan_server.request(urljoin("/", icon["src"])).body))
        assert icon["sizes"] == f"{picture.width}x{picture.height}"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}


def test_a_short_token_is_refused(monkeypatch):
    monkeypatch.setenv("GRIDGLANCE_TOKEN", "1234")
    with pytest.raises(GridglanceError, match="16 or more"):
        serve(0, open_browser=False, lan=True)


def test_the_printed_qr_code_holds_the_printed_address(capsys):
    url = "http://192.168.1.20:8864/?token=0123456789abcdefghij-_"
    _invite_phone([url])
    invitation, *lines = capsys.readouterr().out.splitlines()
    halves = [[mark in lit for mark in line] for line in lines for lit in ("█▀", "█▄")]
    picture = np.pad(np.kron(halves, np.full((8, 8), 255)), 32, constant_values=255)
    assert url in invitation
    assert cv2.QRCodeDetector().detectAndDecode(picture.astype(np.uint8))[0] == url


def test_by_default_it_listens_on_loopback_only(monkeypatch):
    bound = []

    def note_address(app, listener):
        bound.append(listener.getsockname()[0])
        raise KeyboardInterrupt

    monkeypatch.setattr("gridglance.web.server.Server", note_address)
    with pytest.raises(KeyboardInterrupt):
        serve(0, open_browser=False, lan=False)
    assert bound == ["127.0.0.1"]


def test_a_port_in_use_gets_one_sentence(server):
    command = [sys.executable, "-m", "gridglance", "serve", "--no-browser", f"--port={server.port}"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert run.returncode == 2
    assert f"Port {server.port} is already in use" in run.stderr
    assert len(run.stderr.splitlines()) == 1


def test_with_no_port_given_the_next_is_tried(monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr("gridglance.web.server.USUAL_PORTS", [taken, 0])
        with _listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != taken
    assert f"Port {taken} is in use" in capsys.readouterr().err
