"""On which files does each recogniser change anything? One that serves a single file may fit only that file.

Give it files or folders.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from arbitre_ingest.read import SUFFIXES, read
from arbitre_ingest.recognise import recognisers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    found = [file for path in parser.parse_args().paths for file in (path, *sorted(path.rglob("*")))]
    table = recognisers(corrections=lambda reading: reading)
    changed: dict[str, list[str]] = defaultdict(list)
    for file in (file for file in found if file.suffix.lower() in SUFFIXES):
        reading = read(file)
        for name, recogniser in table.items():
            before, reading = reading, recogniser(reading)
            if reading != before:
                changed[name].append(file.name)
    for name in table:
        print(f"{len(changed[name]):3}  {name:32}{', '.join(changed[name][:3])}")


if __name__ == "__main__":
    main()
