"""Telling a lack of memory from a damaged file, which libraries often report alike."""

import errno
import re

from arbitre_kb.errors import ArbitreError

NO_MEMORY = "there is not enough memory to read it: close other programs, or split it"

_LIBXML_NO_MEMORY = 2
_MESSAGES = re.compile(r"out of memory|failed to map segment|can't start new thread|Error -4 while")
"""Of expat, the dynamic loader, threading and zlib."""


def is_lack_of_memory(error: BaseException | None) -> bool:
    """Itself, or the error that it was raised from."""
    while error:
        is_libxml = type(error).__module__ == "lxml.etree" and getattr(error, "code", 0) == _LIBXML_NO_MEMORY
        is_system = isinstance(error, OSError) and error.errno == errno.ENOMEM
        says_so = not isinstance(error, ArbitreError) and _MESSAGES.search(str(error))
        if isinstance(error, MemoryError) or is_libxml or is_system or says_so:
            return True
        error = error.__cause__
    return False
