"""Downloads, against a hub on loopback that can break off."""

import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from bot.models import hub
from bot.models.spec import Head, Spec
from bot.ops.errors import ModelError
from tests.support.servers import environment

NAME = "google-t5/t5-small"
WEIGHTS = bytes(range(256)) * 100_000
FETCH = f"""
from bot.models import hub
from bot.ops.errors import ModelError
try:
    print(hub.download({NAME!r}, "weights"))
except ModelError as error:
    print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        start = int(re.search(r"\d+", self.headers.get("Range", "0"))[0])
        is_pinned = self.path == f"/{NAME}/resolve/{hub.revision(NAME)}/weights"
        self.send_response(404 if not is_pinned else 206 if start else 200)
        headers = {"Content-Length": len(WEIGHTS) - start, "ETag": '"1"', "X-Repo-Commit": hub.revision(NAME)}
        xet = {"X-Xet-Hash": "0" * 64, "X-Xet-Refresh-Route": f"{self.server.url}/token"}
        for name, value in (headers | xet).items():
            self.send_header(name, value)
        self.end_headers()
        return start

    def do_GET(self):
        self.server.starts.append(start := self.do_HEAD())
        self.wfile.write(WEIGHTS[start : self.server.breaks_at])

    def log_message(self, *_):
        pass


def test_a_download_that_breaks_off_says_so_in_a_line_and_resumes_at_the_pinned_commit(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.url, server.starts = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        env = environment(tmp_path, VIVA_CACHE=tmp_path, HF_ENDPOINT=server.url, HF_HUB_DISABLE_XET="")

        def fetch(breaks_at):
            server.breaks_at = breaks_at
            return subprocess.check_output([sys.executable, "-c", FETCH], env=env, text=True).splitlines()

        (failure,), (path,) = fetch(len(WEIGHTS) // 2), fetch(None)
        server.shutdown()
    assert "it resumes" in failure
    assert (tmp_path / path).read_bytes() == WEIGHTS
    assert server.starts[0] == 0 < server.starts[-1]


def test_a_model_is_cached_by_its_revision_and_an_unpinned_one_is_refused():
    assert Spec(NAME, Head.MEAN).folder.name.endswith(hub.revision(NAME)[:8])
    with pytest.raises(ModelError, match="not pinned"):
        hub.download("someone/anything", "config.json")
