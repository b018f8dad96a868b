"""A model's server on loopback, whose replies each test decides."""

import json
import threading
from collections import OrderedDict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from arbitre_search import reader
from arbitre_search.reader.quota import Quota

KEY = "sk-never-shown-4471"


class Model:
    def __init__(self):
        self.key, self.prompts, self.headers = KEY, [], []
        self.released = threading.Event()
        self.respond = lambda prompt: ""
        """Gives the reply's text, or else a status and a body."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        prompt = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"][-1]["content"]
        model.prompts.append(prompt)
        model.headers.append(self.headers)
        reply = model.respond(prompt)
        if isinstance(reply, str):
            reply = 200, {"choices": [{"message": {"content": reply}, "finish_reason": "stop"}]}
        status, body = reply
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("content-type", "text/html" if data.startswith(b"<") else "application/json")
        self.send_header("content-length", str(len(data)))
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.model, server.handle_error = Model(), lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ARBITRE_LLM_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("ARBITRE_LLM_MODEL", "petit")
        monkeypatch.setenv("ARBITRE_LLM_KEY", KEY)
        monkeypatch.setattr(reader, "_quota", Quota())
        monkeypatch.setattr(reader, "_choices", OrderedDict())
        yield server.model
        server.model.released.set()
        server.shutdown()
