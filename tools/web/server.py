"""Serves the site on loopback."""

import errno
import mimetypes
import threading
import time
import webbrowser
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from host_sim.errors import ToolError
from tools.web.game import Game
from tools.web.site import make_site

# Always the same, since a browser keeps the saves by address.
DEFAULT_PORT = 8128
_TYPES = mimetypes.MimeTypes()  # without the system's own, which may call JavaScript plain text


def _server(files: Mapping[str, bytes], port: int) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = urlsplit(self.path).path.removeprefix("/") or "index.html"
            if name not in files:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", _TYPES.guess_type(name)[0] or "text/plain")
            self.send_header("Content-Length", str(len(files[name])))
            self.end_headers()
            try:
                self.wfile.write(files[name])
            except ConnectionError:  # the tab was closed
                pass

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    try:
        return ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise ToolError(
            f"cannot serve on port {port}: {reason}. Choose another with --http-port; "
            "the browser keeps separate saves for each"
        ) from None


@contextmanager
def serving(files: Mapping[str, bytes], port: int) -> Iterator[str]:
    """Serve just these files, and give the address. Port 0 is any that is free."""
    with _server(files, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def play_in_browser(port: int, seed: int | None, game: Game | None = None) -> None:
    with serving(make_site(game), port) as address, suppress(KeyboardInterrupt):
        address += "" if seed is None else f"?seed={seed}"
        print(f"Play at {address} and stop this with Ctrl-C.", flush=True)
        webbrowser.open(address)
        while True:
            time.sleep(60)
