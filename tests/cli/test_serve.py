"""The real server, as a process."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest

from club import ARBITRE, RULEBOOK, refusal, run, write

pytestmark = pytest.mark.usefixtures("club")


@contextmanager
def serving(*arguments):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen([ARBITRE, "serve", "--port", str(port), *arguments], stdout=subprocess.DEVNULL)

    def eventually_finds(word):
        for _ in range(600):
            try:
                with build_opener(ProxyHandler({})).open(
                    f"http://127.0.0.1:{port}/api/search?q={word}"
                ) as reply:
                    if any(word in hit["text"] for hit in json.load(reply)["hits"]):
                        return True
            except URLError:
                assert server.poll() is None
            time.sleep(0.1)
        return False

    try:
        yield eventually_finds
    finally:
        server.terminate()
        server.wait(30)


def test_watch_serves_an_edit_and_outlives_a_broken_game_toml():
    with serving("--watch") as eventually_finds:
        assert eventually_finds("lanternes")
        write("corpus/phares/game.toml", "title = ")
        time.sleep(1.5)
        assert eventually_finds("lanternes")
        write("corpus/phares/game.toml", 'title = "Phares"')
        write("corpus/phares/regles.md", RULEBOOK.replace("lanternes", "bougies"))
        assert eventually_finds("bougies")


def test_watch_follows_the_database_to_its_new_sources():
    with serving("--watch") as eventually_finds:
        assert eventually_finds("lanternes")
        run("build", write("ailleurs/mines.md", "Le mineur creuse une galerie.").parent)
        write("ailleurs/mines.md", "Le mineur creuse un puits.")
        assert eventually_finds("puits")


def test_serve_refreshes_the_database_from_what_it_was_built_from():
    run("build", write("ailleurs/mines.md", "Le mineur creuse une galerie."))
    write("ailleurs/mines.md", "Le mineur creuse un puits.")
    with serving() as eventually_finds:
        assert eventually_finds("puits")


def test_a_busy_port_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert str(port) in refusal("serve", "--port", port)
