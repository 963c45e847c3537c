"""A plain host for the site. For the tests, it also carries the page's serial port to a board."""

from http.server import SimpleHTTPRequestHandler

# Stands in for Web Serial. `portFault` names the step that is to fail.
SERIAL_PORT = """{
    const call = async (action, body) => {
        const response = await fetch(`../serial/${action}`, { method: "POST", body });
        if (!response.ok) throw new DOMException("The device has been lost.", "NetworkError");
        return new Uint8Array(await response.arrayBuffer());
    };
    const failIf = (step, name) => {
        if (window.portFault === step) throw new DOMException(step, name);
    };
    const port = {
        async open() {
            failIf("open", "NetworkError");
            let isOpen = true;
            this.readable = new ReadableStream({
                async pull(stream) {
                    let bytes = [];
                    while (isOpen && !bytes.length) bytes = await call("read");
                    if (isOpen) stream.enqueue(bytes);
                },
                cancel() { isOpen = false; },
            });
            this.writable = new WritableStream({ write: (bytes) => call("write", bytes) });
            window.isPortOpen = true;
        },
        async close() { window.isPortOpen = this.readable.locked || this.writable.locked; },
    };
    const requestPort = async () => failIf("choose", "NotFoundError") ?? port;
    Object.defineProperty(navigator, "serial", { value: { requestPort }, configurable: true });
}"""


class WebHost(SimpleHTTPRequestHandler):
    """Its server has a list `asked_for`, and may have a `serial` port like pyserial's."""

    extensions_map = {".wasm": "application/octet-stream"}
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.asked_for.append(self.path.partition("?")[0].rpartition("/")[2])
        super().do_GET()

    def do_POST(self):
        port, data = self.server.serial, self.rfile.read(int(self.headers["Content-Length"] or 0))
        try:
            if self.path.endswith("/write"):
                port.write(data)
                answer = b""
            else:
                answer = port.read(1)
                answer += port.read(port.in_waiting)
        except OSError:
            self.send_error(503)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # the tab was closed
            pass

    def log_message(self, *_):
        pass
