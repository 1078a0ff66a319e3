import os
import shutil
import subprocess

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI every tool is installed, so a skip there is a test that silently stopped running."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"a skip fails under CI=true: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def cache_apart_from_the_users(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # Go's build cache would follow, and start cold in every worker.
        if go := shutil.which("go"):
            patch.setenv(
                "GOCACHE", subprocess.check_output([go, "env", "GOCACHE"], text=True).strip()
            )
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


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


@pytest.fixture(scope="session")
def firefox():
    return find_tool("firefox-esr", "firefox")
