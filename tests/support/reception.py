"""The way from a phone to its group's server, which a test can break."""

import threading
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Signal:
    """With `loses_answers`, the server gets each push and the phone no answer to it."""

    def __init__(self, server_port):
        self.server_port, self.passed = server_port, []
        self.is_up, self.loses_answers, self.redirects_to = True, False, None

    @contextmanager
    def relaying(self):
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Relay, self)) as relay:
            self.origin = f"http://127.0.0.1:{relay.server_port}"
            threading.Thread(target=relay.serve_forever, args=[0.05]).start()
            try:
                yield self
            finally:
                relay.shutdown()


class _Relay(BaseHTTPRequestHandler):
    def __init__(self, signal, *arguments):
        self.signal = signal
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not self.signal.is_up:
            return
        if self.signal.redirects_to and self.command == "POST":
            headers = {"Location": self.signal.redirects_to, "Access-Control-Allow-Origin": "*"}
            self._answer(307, headers.items(), b"")
            return
        with closing(HTTPConnection("127.0.0.1", self.signal.server_port)) as server:
            server.request(self.command, self.path, body, dict(self.headers))
            answer = server.getresponse()
            content = answer.read()
        self.signal.passed.append(request := f"{self.command} {self.path}")
        if not (self.signal.loses_answers and request == "POST /sync/push"):
            self._answer(answer.status, answer.getheaders(), content)

    def do_OPTIONS(self):
        self.do_POST()

    def _answer(self, status, headers, content):
        self.send_response(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_arguments):
        pass
