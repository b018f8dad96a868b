"""Measure the reader with a model that has no server: record its prompts, then replay its replies.

    python bench/reader.py record FOLDER [arguments of players.py]
    python bench/reader.py replay FOLDER [arguments of players.py]

Both run ../shared/checks/players.py against a server on loopback. `record` writes the part that a book's
prompts share in `<hash>.txt`, and the questions that end them in `<hash>.questions.jsonl`, in an order that
tells nothing of their labels. `replay` reads `{"id": …, "reply": …}` lines from `*.replies.jsonl`.
"""

import hashlib
import json
import os
import statistics
import subprocess
import sys
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PLAYERS = Path(__file__).resolve().parents[2] / "shared" / "checks" / "players.py"
QUESTION = "# Question\n\n"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def run_players(replies: dict[str, object], arguments: list[str]) -> set[str]:
    """Gives the prompts that were sent."""
    prompts = set()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            prompts.add(prompt := request["messages"][-1]["content"])
            reply = json.dumps(replies.get(digest(prompt), {"verdict": "silent"} if not replies else ""))
            body = json.dumps(
                {"choices": [{"message": {"content": reply}, "finish_reason": "stop"}]}
            ).encode()
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        model = {
            "ARBITRE_LLM_URL": f"http://127.0.0.1:{server.server_port}/v1",
            "ARBITRE_LLM_MODEL": "replay",
        }
        output = None if replies else subprocess.DEVNULL
        subprocess.run(
            [sys.executable, PLAYERS, *arguments], env=os.environ | model, stdout=output, check=True
        )
        server.shutdown()
    return prompts


def record(folder: Path, arguments: list[str]) -> set[str]:
    prompts, questions = run_players({}, arguments), defaultdict(list)
    for prompt in sorted(prompts, key=digest):
        shared, _, question = prompt.rpartition(QUESTION)
        questions[shared + QUESTION].append({"id": digest(prompt), "question": question})
    folder.mkdir(parents=True, exist_ok=True)
    for shared, asked in questions.items():
        (folder / f"{digest(shared)}.txt").write_text(shared, encoding="utf-8")
        with (folder / f"{digest(shared)}.questions.jsonl").open("a", encoding="utf-8") as file:
            file.writelines(json.dumps(each, ensure_ascii=False) + "\n" for each in asked)
    return prompts


def replay(folder: Path, arguments: list[str]) -> set[str]:
    lines = (line for path in folder.glob("*.replies.jsonl") for line in path.read_text("utf-8").splitlines())
    replies = {each["id"]: each["reply"] for each in map(json.loads, lines)}
    prompts = run_players(replies, arguments)
    print(f"{sum(digest(prompt) not in replies for prompt in prompts)} prompts had no recorded reply")
    return prompts


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("record", "replay"):
        sys.exit(__doc__)
    sizes = list(map(len, (record if sys.argv[1] == "record" else replay)(Path(sys.argv[2]), sys.argv[3:])))
    print(f"{len(sizes)} prompts, of {statistics.mean(sizes):,.0f} characters, {max(sizes):,} at most")
