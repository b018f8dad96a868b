"""Finding and running Tesseract, and where its results are kept. This is quick to import."""

import os
import shutil
import subprocess
from pathlib import Path

INSTALL = (
    "install Tesseract with French: `sudo apt install tesseract-ocr-fra` on Debian, "
    "`brew install tesseract-lang` on macOS, `winget install UB-Mannheim.TesseractOCR -i` on Windows "
    "(tick French)"
)

LANGUAGE = "fra"
TRANSCRIPT_SUFFIX = ".ocr.jsonl"

_TIMEOUT_SECONDS = 300
_KNOWING_FRENCH: set[str] = set()


class RecognitionError(Exception):
    """Tesseract failed on a page."""


def transcript_path(pdf: Path) -> Path:
    return pdf.with_name(pdf.name + TRANSCRIPT_SUFFIX)


def program() -> str | None:
    """Its path, if it can read French. Its Windows installer does not add it to the PATH."""
    folders = [*os.get_exec_path(), os.path.expandvars(r"%ProgramFiles%\Tesseract-OCR")]
    path = shutil.which("tesseract", path=os.pathsep.join(folders))
    return path if path and _knows_french(path) else None


def _knows_french(path: str) -> bool:
    """Only a yes is remembered: a running server must notice that the language was installed."""
    if path not in _KNOWING_FRENCH:
        try:
            if LANGUAGE.encode() in run(path, "--list-langs").split():
                _KNOWING_FRENCH.add(path)
        except RecognitionError:
            return False
    return path in _KNOWING_FRENCH


def run(*command: str, stdin: bytes = b"") -> bytes:
    # Pages are read side by side, and Tesseract's own threads then only get in each other's way.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        return subprocess.run(
            command, input=stdin, capture_output=True, check=True, timeout=_TIMEOUT_SECONDS, env=environment
        ).stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise RecognitionError(error) from error
