"""Chromium on a stage, showing pages that are served on loopback and can report back."""

import json
import math
import os
import signal
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from tests import needs
from tests.windows import wait_for

_REPORT = """
let reported = Promise.resolve();
const report = text => reported = reported.then(() => fetch("/", {method: "POST", body: text}));
addEventListener("load", () => setTimeout(() => { %s; report("loaded") }, 300));
"""
_FLAGS = (
    *("--no-sandbox", "--test-type", "--no-first-run", "--disable-gpu", "--disable-background-networking"),
    *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
)
_ZOOM_STEP = 1.2  # Chromium keeps a zoom as a power of this


class Site(ThreadingHTTPServer):
    """A folder's pages. Each runs `script` once it has loaded, and `report(text)` there adds to `reports`."""

    def __init__(self, folder, script):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.addition, self.reports = f"<script>{_REPORT % script}</script>".encode(), []


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        page = Path(self.translate_path(self.path))
        if page.suffix == ".html":
            self._answer(page.read_bytes() + self.server.addition)
        else:
            super().do_GET()

    def do_POST(self):
        self.server.reports.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self._answer(b"")

    def log_message(self, *_):
        pass

    def _answer(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def browser_window(stage, page, script="", zoom=1.0, size=(1270, 890), root=None):
    """Show the file `page`, and yield its reports. Further windows on one stage join the first's process."""
    root, profile = root or page.parent, stage.folder / "chromium"
    if not profile.exists():
        (profile / "Default").mkdir(parents=True)
        preferences = {"partition": {"default_zoom_level": {"x": math.log(zoom, _ZOOM_STEP)}}}
        (profile / "Default/Preferences").write_text(json.dumps(preferences), encoding="utf-8")
    with Site(root, script) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{site.server_port}/{page.relative_to(root).as_posix()}"
        place = "--window-position=0,0", f"--window-size={size[0]},{size[1]}"
        command = [needs.program("chromium"), *_FLAGS, f"--user-data-dir={profile}", *place, "--new-window"]
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen([*command, address], start_new_session=True, **quiet) as browser:
            try:
                wait_for(lambda: "loaded" in site.reports, "the page")
                site.reports.clear()
                yield site.reports
            finally:
                site.shutdown()
                if browser.poll() is None:
                    os.killpg(browser.pid, signal.SIGKILL)
