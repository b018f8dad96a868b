#!/usr/bin/env python3
"""Run Arbitre from a checkout, with nothing installed but Python.

    python3 run.py serve     any arbitre command
    python3 run.py test      the tests; further arguments go to pytest

The first run makes .venv and installs the locked dependencies in it.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
SOURCES = ["arbitre", "ingest", "kb", "search", "site"]


def install(lock: Path) -> None:
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT))
    stamp = ENVIRONMENT / f"{lock.stem}.installed"
    ENVIRONMENT.mkdir(exist_ok=True)
    with (ENVIRONMENT / "install.lock").open("w") as turn:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(turn, fcntl.LOCK_EX)  # two installations at once would wreck each other
        if stamp.exists() and stamp.read_text() == wanted.hexdigest():
            return
        print(f"Installing {lock.name} into .venv, once. This takes a minute or so.", file=sys.stderr)
        try:
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
            pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            subprocess.run([*pip, "--requirement", lock], check=True)
            subprocess.run([*pip, "--no-deps", "--editable", ROOT], check=True)
        except subprocess.CalledProcessError:
            sys.exit(
                "The installation failed. It needs a network and, on Debian or Ubuntu, python3-venv. "
                "Delete .venv and try again."
            )
        stamp.write_text(wanted.hexdigest())


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks the version)
        sys.exit("Arbitre needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install(ROOT / "requirements-dev.txt")
        os.chdir(ROOT)
        # Tests start many processes: under PYTHONDONTWRITEBYTECODE, each would compile all that it imports.
        subprocess.run([PYTHON, "-m", "compileall", "-qq", *SOURCES], check=False)
        in_parallel = ["--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder"]
        command = [str(PYTHON), "-m", "pytest", *in_parallel, *arguments[1:]]
    else:
        install(ROOT / "requirements.txt")
        command = [str(PROGRAMS / "arbitre"), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
