"""The built app in a real browser. The check_ files need its compiler, so they run only by name."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from tools.phone.building import build
from tools.phone.driving import PATIENCE_MS, hosting, open_phone


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """GRIDGLANCE_APP names a folder that is built already."""
    if built := os.environ.get("GRIDGLANCE_APP"):
        return Path(built)
    folder = tmp_path_factory.mktemp("app")
    build(folder)
    return folder


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def host(app):
    with hosting(app) as running:
        yield running


@pytest.fixture(scope="module")
def start_phone(playwright):
    """Every phone is also watched for script errors, and for requests to any other place."""
    faults = []

    def started(profile, url, **options):
        phone = stack.enter_context(open_phone(playwright, profile, **options))
        own = (url, "data:", "blob:")
        phone.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        phone.on("weberror", lambda fault: faults.append(fault.error))
        phone.on("console", lambda log: "Security Policy" in log.text and faults.append(log.text))
        return phone

    with ExitStack() as stack:
        yield started
    assert not faults
