"""Stands in for Docker's DNS: every name has the same few addresses."""

import contextlib
import socket
import socketserver
import struct
import threading


@contextlib.contextmanager
def serving(addresses):
    """Yields the server's port."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            query, listener = self.request
            question = query[12 : query.index(0, 12) + 5]
            header = query[:2] + struct.pack(">5H", 0x8180, 1, len(addresses), 0, 0)
            record = struct.pack(">3HIH", 0xC00C, 1, 1, 60, 4)  # the question's name, A, IN
            answers = b"".join(record + socket.inet_aton(address) for address in addresses)
            listener.sendto(header + question + answers, self.client_address)

    with socketserver.UDPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_address[1]
        server.shutdown()
