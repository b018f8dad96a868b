import subprocess
import sys

import pytest

pytestmark = pytest.mark.shared


def test_general_rules_read_the_real_texts(shared, real_db):
    db = real_db("sources", profiles=False)
    only = "kept,readable,whole,under,apart,absent"
    command = [sys.executable, "-B", shared / "checks" / "structure.py", db, "--only", only]
    check = subprocess.run(command, capture_output=True, text=True, check=False)
    assert check.returncode == 0, check.stdout + check.stderr
