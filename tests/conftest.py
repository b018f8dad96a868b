import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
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


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """`made_once(name, make)` gives a folder that `make` has filled, for all workers. To be read only."""
    root = tmp_path_factory.getbasetemp()
    root = root if worker_id == "master" else root.parent

    def folder_of(name, make):
        folder, done = root / f"once-{name}", root / f"once-{name}.done"
        with FileLock(root / f"once-{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                make(folder)
                done.touch()
        return folder

    return folder_of


@pytest.fixture(scope="session")
def real_db(shared, made_once):
    """`real_db(name)`: that folder of real documents, built without pictures. To be read only."""
    from arbitre import build

    def db_of(name, profiles=True):
        def make(folder):
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("ARBITRE_PICTURES", "0")
                assert build(shared / name, folder / "kb.db", profiles=profiles).errors == []

        return made_once(f"real-{name}-{profiles}", make) / "kb.db"

    return db_of


def pytest_collection_modifyitems(items):
    """The slow files go first, so that no worker is left alone with one at the end."""
    slow = {item.path for item in items if any(map(item.get_closest_marker, ("browser", "shared")))}
    items.sort(key=lambda item: item.path not in slow)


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
    from arbitre_kb.analysis import dictionary
    from club import OTHER_RULEBOOK, RULEBOOK, run, write

    dictionary.lemma("phares", "fr")  # loaded here once, rather than in the workers of every build
    write("corpus/phares/regles.md", RULEBOOK)
    write("corpus/vergers/regles.md", OTHER_RULEBOOK)
    run("build")
    return empty_folder
