"""An https proxy on loopback that adds no header, and so looks just like the machine itself."""

import select
import socket
import ssl
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

import trustme

from tests.support.players import HOST


class _Tunnel(BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as outer,
            socket.create_connection(("127.0.0.1", self.server.target_port)) as inner,
        ):
            while ready := select.select([outer, inner], [], [], 60)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                (inner if ready[0] is outer else outer).sendall(data)


class HttpsProxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    target_port = None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.origin = f"https://{HOST}:{self.server_address[1]}"
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        trustme.CA().issue_cert(HOST).configure_cert(self.tls)

    def __enter__(self):
        Thread(target=self.serve_forever).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
