"""A file just under each limit of docs/formats.md, and one just over, through a whole `arbitre build`.

It takes several minutes and gigabytes. Name some limits to try only those.
"""

import argparse
import io
import os
import subprocess
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import PROGRAMS
from reportlab.pdfgen.canvas import Canvas

from arbitre_ingest.read import limits

SENTENCE = "Le gardien {:07} avance sa barque vers le phare voisin, puis il allume une lanterne du port."
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
DOCUMENT = (
    f"<w:document {WORD}><w:body><w:p><w:r><w:t>{SENTENCE.format(0)}</w:t></w:r></w:p></w:body></w:document>"
)


def _word_file(padding: bytes, compression: int) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        archive.writestr("word/document.xml", DOCUMENT)
        archive.writestr("word/media/film.bin", padding)
    return buffer.getvalue()


def _pdf(pages: int) -> bytes:
    canvas = Canvas(io.BytesIO(), pagesize=(300, 200))
    for page in range(pages):
        letters = "".join("abcdefghij"[int(digit)] for digit in str(page))
        canvas.drawString(20, 100, f"Le gardien avance vers {letters}.")
        canvas.showPage()
    return bytes(canvas.getpdfdata())


def _file(size: int) -> bytes:
    """A comment fills it, so that it stays a sound PDF."""
    body, keyword, end = _pdf(1).rpartition(b"startxref")
    return body + b"%" * (size - len(body + keyword + end) - 1) + b"\n" + keyword + end


def _text(length: int) -> bytes:
    paragraph = len(SENTENCE.format(0)) * 4 + 5
    lines = (" ".join([SENTENCE.format(number)] * 4) for number in range(length // paragraph + 1))
    return "\n\n".join(lines)[: length - 1].encode() + b"."


def _aliases(count: int) -> bytes:
    return b"a: &a Ramez.\nb:\n" + b"- *a\n" * count


def _table(cells: int) -> bytes:
    """One cell over makes one more row."""
    header = ";".join(f"Colonne {number}" for number in range(100))
    rows = (";".join(str(row + column) for column in range(100)) for row in range(-(-cells // 100) - 1))
    return "\n".join([header, *rows]).encode()


CASES: dict[str, tuple[str, int, Callable[[int], bytes]]] = {
    "file": (".pdf", limits.MAX_FILE_BYTES, _file),
    "pages": (".pdf", limits.MAX_PAGES, _pdf),
    "text": (".txt", limits.MAX_TEXT_CHARACTERS, _text),
    "unpacked": (
        ".docx",
        limits.MAX_UNPACKED_BYTES,
        lambda size: _word_file(bytes(size - len(DOCUMENT)), zipfile.ZIP_DEFLATED),
    ),
    "depth": (".json", limits.MAX_DEPTH, lambda depth: b"[" * depth + b'"Ramez."' + b"]" * depth),
    "aliases": (".yaml", limits.MAX_ALIASED_VALUES, _aliases),
    "cells": (".csv", limits.MAX_CELLS, _table),
}


def _write(name: str, size: int, path: Path) -> None:
    path.write_bytes(CASES[name][2](size))


def _built(name: str, size: int) -> str:
    file = f"a{CASES[name][0]}"
    with TemporaryDirectory() as folder, Path(folder, ".errors").open("w+", encoding="utf-8") as errors:
        # Elsewhere, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(_write, name, size, Path(folder, file)).result()
        command = [PROGRAMS / "arbitre", "build", file]
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        errors.seek(0)
        outcome = errors.read().strip()[-200:] or ("built" if status == 0 else f"status {status}")
    return f"{outcome} | {usage.ru_utime + usage.ru_stime:.0f} | {usage.ru_maxrss // 1000}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limits", nargs="*", metavar="|".join(CASES))
    print("| limit | size | outcome | CPU seconds | largest process, MB |\n|---|---|---|---|---|")
    for name in parser.parse_args().limits or CASES:
        limit = CASES[name][1]
        for size in (limit, limit + 1):
            print(f"| {name} | {size:,} | {_built(name, size)} |", flush=True)


if __name__ == "__main__":
    main()
