import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=50,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

# A developer's own model must not be called by the tests.
os.environ.pop("ARBITRE_LLM_URL", None)

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real documents and checks. Tests that use it are marked `shared`."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips",
        action="store_true",
        help="Fail a test that skips, unless it needs ../shared and that folder is absent.",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    excused = item.get_closest_marker("shared") and not SHARED.is_dir()
    if report.skipped and item.config.getoption("--no-skips") and not excused:
        report.outcome = "failed"
        report.longrepr = f"skipped, which --no-skips forbids: {report.longrepr}"
    return report


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def club(empty_folder):
    """The current folder holds a corpus of two games, built."""
    from club import OTHER_RULEBOOK, RULEBOOK, run, write

    write("corpus/phares/regles.md", RULEBOOK)
    write("corpus/vergers/regles.md", OTHER_RULEBOOK)
    run("build")
    return empty_folder
