"""What every test shares: skips for missing programs, and repeatable property tests."""

import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PROGRAMS = {
    "tesseract": (["tesseract"], "Tesseract is not installed (Debian: tesseract-ocr)"),
    "browser": (
        ["chromium", "chromium-browser", "google-chrome"],
        "Chromium is not installed (Debian: chromium)",
    ),
}


def find_program(marker):
    return next(filter(None, map(shutil.which, PROGRAMS[marker][0])), None)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_collection_modifyitems(items):
    for marker, (_, reason) in PROGRAMS.items():
        if find_program(marker) is None:
            for item in items:
                if item.get_closest_marker(marker):
                    item.add_marker(pytest.mark.skip(reason=reason))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips: a test was skipped, so the run fails", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _keep_out_of_the_users_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GRIDGLANCE_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def chromium_path():
    """The browser that `@pytest.mark.browser` looked for."""
    return find_program("browser")
