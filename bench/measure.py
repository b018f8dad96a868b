"""Stopwatches: for a call, a whole process, a server under load, and a search in a browser."""

import asyncio
import os
import platform
import socket
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

Query = tuple[str, str]
Trial = tuple[Callable[[str, str], object], Sequence[Query]]
TURN = 5
PROGRAMS = Path(sys.executable).parent
TESTS = str(Path(__file__).resolve().parents[1] / "tests")


def from_tests(module: str) -> ModuleType:
    """The benchmarks drive a browser with the tests' own helpers."""
    if TESTS not in sys.path:
        sys.path.append(TESTS)
    return import_module(module)


@dataclass(frozen=True)
class Spread:
    """Milliseconds."""

    median: float
    p95: float

    @classmethod
    def of(cls, times: Sequence[float]) -> "Spread":
        return cls(statistics.median(times), statistics.quantiles(times, n=20)[-1])

    def __str__(self) -> str:
        return f"{self.median:.2f} / {self.p95:.2f}"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def latencies(trials: Mapping[str, Trial]) -> dict[str, Spread]:
    """Each query is timed once, so that no cache of results can help. The first turn only warms engines up.

    The engines take turns, so that a machine whose speed drifts treats them alike.
    """
    times: dict[str, list[float]] = {name: [] for name in trials}
    for start in range(0, max(len(queries) for _, queries in trials.values()), TURN):
        for name, (search, queries) in trials.items():
            turn = queries[start : start + TURN]
            times[name] += [1000 * seconds(partial(search, words, game)) for game, words in turn]
    return {name: Spread.of(each[TURN:]) for name, each in times.items()}


def _memory(pid: int) -> float:
    """Megabytes of a process and its children, counting shared pages once."""
    try:
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024
    return own + sum(_memory(int(child)) for child in children)


def process(*command: object) -> float:
    """Seconds from start to exit."""
    arguments = [str(PROGRAMS / str(command[0])), *map(str, command[1:])]
    return seconds(lambda: subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL))


def process_with_memory(*command: object) -> tuple[float, float]:
    """Seconds, and the peak of its memory and its workers' in megabytes, sampled twice a second."""
    start, peak = time.perf_counter(), 0.0
    arguments = [str(PROGRAMS / str(command[0])), *map(str, command[1:])]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as running:
        while running.returncode is None:
            peak = max(peak, _memory(running.pid))
            try:
                running.wait(0.5)
            except subprocess.TimeoutExpired:
                continue
    if running.returncode:
        raise subprocess.CalledProcessError(running.returncode, arguments)
    return time.perf_counter() - start, peak


@contextmanager
def server(*command: object) -> Iterator[int]:
    """Run a server on a free loopback port, which is given as its last argument."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
    arguments = [str(PROGRAMS / str(command[0])), *map(str, command[1:]), str(port)]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as running:
        try:
            for _ in range(600):
                with socket.socket() as attempt:
                    if attempt.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield port
        finally:
            running.terminate()


def throughput(port: int, paths: Sequence[str], clients: int = 20) -> tuple[float, int]:
    """Requests a second, and how many did not get a 200. Each path is asked for once."""
    waiting = list(paths)
    errors = 0

    async def client() -> None:
        nonlocal errors
        while waiting:
            request = f"GET {waiting.pop()} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(request.encode())
            reply = await reader.read()
            errors += not reply.startswith(b"HTTP/1.1 200")
            writer.close()

    async def crowd() -> None:
        await asyncio.gather(*(client() for _ in range(clients)))

    return len(paths) / seconds(lambda: asyncio.run(crowd())), errors


def in_browser(site: Path, opening: str, queries: Sequence[Query]) -> Spread:
    """`opening` is JavaScript that returns a function of a query and a game. Index loading is timed too."""
    script = f"""async (queries) => {{
        const search = await (async () => {{ {opening} }})();
        const times = [];
        for (const [game, words] of queries) {{
            const start = performance.now();
            await search(words, game);
            times.push(performance.now() - start);
        }}
        return times;
    }}"""
    serving = server("python", "-m", "http.server", "--bind", "127.0.0.1", "--directory", site)
    with serving as port, from_tests("browsers").chromium() as browser:
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        return Spread.of(page.evaluate(script, queries)[5:])


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(
        (line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine()
    )
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    return f"{os.cpu_count()} cores of {model}, {versions}"
