"""The remembered games on the page, and their files."""

import pytest

from gridglance import looks, pipeline
from gridglance.vision.options import ReadOptions

pytestmark = pytest.mark.browser


def test_a_look_is_imported_exported_and_forgotten(start_server, open_page, sample):
    from playwright.sync_api import expect

    looks.remember("mine", pipeline.take_in(sample("fruit-plain").data, "It", ReadOptions()))
    look, server = looks.export_look("mine"), start_server()
    stored = server.home / "looks/내 게임.json"
    page = open_page(server.url)
    page.get_by_role("button", name="Remembered games").click()

    def bring(**named):
        files = [{"name": f"{n}.json", "mimeType": "", "buffer": data} for n, data in named.items()]
        page.set_input_files("#look-picker", files)

    bring(**{"broken": b"{}", "내 게임": look})
    expect(page.locator("#looks li span")).to_have_text(["내 게임"])
    expect(page.locator("#looks [role=alert]")).to_contain_text("broken cannot be used")

    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        bring(**{"내 게임": look + b"\n"})
    with page.expect_download() as waiting:
        page.get_by_role("button", name="Export 내 게임").click()
    assert waiting.value.path().read_bytes() == stored.read_bytes() == look

    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Forget 내 게임").click()
    expect(page.locator("#looks [role=status]")).to_have_text("None yet.")
    assert not stored.exists()
