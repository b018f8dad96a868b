"""Under a simulation of Windows: an open file cannot be replaced, and workers are spawned."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path, PurePosixPath, PureWindowsPath

import httpx
import pytest

from arbitre_kb.database import read_only_uri
from club import ARBITRE, OTHER_RULEBOOK, RULEBOOK, rows, write

WINDOWS = {**os.environ, "PYTHONPATH": str(Path(__file__).with_name("windows"))}
simulated = pytest.mark.skipif(sys.platform != "linux", reason="the simulation reads /proc")


def on_windows(*command):
    return subprocess.run(command, env=WINDOWS, capture_output=True, text=True, timeout=120)


@simulated
@pytest.mark.usefixtures("club")
def test_rulings_are_recorded_beside_a_server_that_is_idle_or_busy_and_published():
    command = [ARBITRE, "serve", "--port", "0"]
    with subprocess.Popen(command, env=WINDOWS, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            client = httpx.Client(base_url=address, trust_env=False, timeout=60)
            statuses, stop = set(), threading.Event()

            def rule(word):
                assert on_windows(ARBITRE, "ruling", "2.1", f"Vent de {word}.").stderr == ""
                assert word in client.get("games/phares/rules/rulings.html").text

            def browse():
                while not stop.is_set():
                    statuses.update(client.get(path).status_code for path in ("kb/rules.json", "index.html"))

            client.get("kb/rules.json")
            rule("noroît")
            browser = threading.Thread(target=browse, daemon=True)
            browser.start()
            rule("suroît")
            stop.set()
            browser.join()
            assert statuses == {200}
        finally:
            server.kill()
    for _ in range(2):
        assert on_windows(ARBITRE, "publish").stderr == ""
    assert "suroît" in Path("_site/games/phares/rules/rulings.html").read_text("utf-8")


@simulated
@pytest.mark.usefixtures("club")
def test_the_desk_builds_beside_its_own_readers_and_a_private_game():
    write("corpus/vergers/game.toml", "private = true")
    command = [ARBITRE, "serve", "--desk", "--port", "0"]
    with subprocess.Popen(command, env=WINDOWS, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(line.strip() for line in server.stdout if "/desk/enter/" in line)
            options = {"base_url": link.partition("desk/enter/")[0], "trust_env": False, "timeout": 60}
            librarian, visitor = httpx.Client(**options), httpx.Client(**options)
            librarian.get(link)
            assert librarian.get("kb/rules.json").is_success and visitor.get("kb/rules.json").is_success
            librarian.post(
                "desk/upload?name=aide.md&game=phares",
                content="Le noroît souffle le soir.",
                headers={"x-csrftoken": librarian.get("desk/session").json()["csrftoken"]},
            ).raise_for_status()
            assert visitor.get("api/search?q=souffle").json()["hits"]
        finally:
            server.terminate()


@simulated
@pytest.mark.usefixtures("club")
def test_a_database_that_another_program_holds_is_left_with_a_clear_message():
    write("corpus/phares/regles.md", RULEBOOK.replace("trois", "deux"))
    script = (
        "from arbitre_kb import renaming as r; r.PATIENCE_SECONDS = 0; from arbitre.cli import main; main()"
    )
    with Path("kb.db").open("rb"):
        [line] = on_windows(sys.executable, "-c", script, "build").stderr.splitlines()
    assert "kb.db: left as it was" in line and "another program has it open" in line


@simulated
@pytest.mark.usefixtures("empty_folder")
def test_spawned_workers_build_without_running_the_callers_script_again():
    write("corpus/phares/regles.md", RULEBOOK)
    write("corpus/vergers/regles.md", OTHER_RULEBOOK)
    script = """
import resource, arbitre, arbitre_ingest.build as build
build._WORTH_SPAWNING_BYTES, build.workers = 0, lambda: 2
print("started")
arbitre.build()
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime > 0.1)
"""
    result = on_windows(sys.executable, write("script.py", script))
    assert (result.stdout.split(), result.stderr) == (["started", "True"], "")
    assert rows("select id from games order by id") == [("phares",), ("vergers",)]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (
            PureWindowsPath(r"\\serveur\club\jeux été\kb.db"),
            "file:////serveur/club/jeux%20%C3%A9t%C3%A9/kb.db",
        ),
        (PureWindowsPath(r"C:\Jeux #1\kb.db"), "file:///C:/Jeux%20%231/kb.db"),
        (PurePosixPath("/jeux?/100%.db"), "file:///jeux%3F/100%25.db"),
    ],
)
def test_a_uri_never_names_a_host(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro&immutable=1"
