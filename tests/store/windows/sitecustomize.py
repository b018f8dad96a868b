"""Windows' rules, simulated on Linux for each Python process that has this folder on its path."""

import errno
import multiprocessing
import os
import sys
from contextlib import suppress
from pathlib import Path


def is_open(path):
    """In a process of this simulation."""
    target = os.path.realpath(path)
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink() == Path.cwd():
                for descriptor in (process / "fd").iterdir():
                    with suppress(OSError):
                        if f"{descriptor.readlink()}/".startswith(f"{target}/"):
                            return True
    return False


def refusing_open_files(function, paths):
    def refusing(*arguments, **options):
        if not options.get("dir_fd") and any(map(is_open, arguments[:paths])):
            raise PermissionError(errno.EACCES, "Access is denied", str(arguments[0]))
        return function(*arguments, **options)

    return refusing


def unsupported(*_):
    raise NotImplementedError


os.replace = refusing_open_files(os.replace, 2)
os.rename = refusing_open_files(os.rename, 2)
os.unlink = refusing_open_files(os.unlink, 1)
Path.is_mount = os.fork = unsupported
multiprocessing.set_start_method("spawn")


class AsWindows:
    """`sys`, for the modules that choose by platform. The standard library must still see Linux."""

    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


def pretend():
    from arbitre_ingest import parallel
    from arbitre_kb import locking
    from arbitre_site import staging, workers

    parallel.sys = locking.sys = workers.sys = AsWindows()
    staging._exchange = lambda *_: False


pretend()
