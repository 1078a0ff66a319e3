import os
import shutil

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI every tool is installed, so a skip there is a test that silently stopped running."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"a skip fails under CI=true: {report.longrepr}"
    return report


def find_tool(*names):
    for name in names:
        if found := shutil.which(name):
            return found
    return pytest.skip(f"{names[0]} is not on PATH")


@pytest.fixture(scope="session")
def go():
    return find_tool("go")


@pytest.fixture(scope="session")
def git():
    return find_tool("git")


@pytest.fixture(scope="session")
def chromium():
    return find_tool("chromium", "chromium-browser", "google-chrome")
