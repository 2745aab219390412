"""Just enough of TLS 1.3 (RFC 8446) to offer a key share, and to see which group a server really chose."""

import contextlib
import hashlib
import select
import socket
import threading
from typing import NamedTuple

from tests.harness.case import TIMEOUT
from tests.harness.network import LOOPBACK

ALERT, HANDSHAKE, APPLICATION_DATA = 21, 22, 23
CLIENT_HELLO, SERVER_HELLO = 1, 2
SUPPORTED_GROUPS, SIGNATURE_ALGORITHMS, PRE_SHARED_KEY, SUPPORTED_VERSIONS, KEY_SHARE = 10, 13, 41, 43, 51
X25519 = 29
RETRY_RANDOM = hashlib.sha256(b"HelloRetryRequest").digest()


class ServerHello(NamedTuple):
    group: int
    share_size: int
    retry: bool = False
    resumed: bool = False


def u16(value):
    return value.to_bytes(2, "big")


def number(data):
    return int.from_bytes(data, "big")


def vector(width, data):
    return len(data).to_bytes(width, "big") + data


def client_hello(group, share):
    extensions = {
        SUPPORTED_GROUPS: vector(2, u16(group)),
        SIGNATURE_ALGORITHMS: vector(2, u16(0x0403)),  # ecdsa_secp256r1_sha256
        SUPPORTED_VERSIONS: vector(1, u16(0x0304)),
        KEY_SHARE: vector(2, u16(group) + vector(2, share)),
    }
    body = u16(0x0303) + bytes(32) + vector(1, b"") + vector(2, u16(0x1301)) + vector(1, b"\0")
    body += vector(2, b"".join(u16(kind) + vector(2, data) for kind, data in extensions.items()))
    return bytes([HANDSHAKE]) + u16(0x0301) + vector(2, bytes([CLIENT_HELLO]) + vector(3, body))


def first_reply(port, hello):
    """The type and content of the first record that a server answers with."""
    with socket.create_connection((LOOPBACK, port), TIMEOUT) as server, server.makefile("rb") as stream:
        server.sendall(hello)
        header = stream.read(5)
        return header[0], stream.read(number(header[3:]))


def parse_server_hello(message):
    assert message[0] == SERVER_HELLO
    random, rest = message[6:38], message[44 + message[38] :]
    extensions = {}
    while rest:
        end = 4 + number(rest[2:4])
        extensions[number(rest[:2])], rest = rest[4:end], rest[end:]
    share = extensions[KEY_SHARE]
    return ServerHello(
        number(share[:2]), len(share[4:]), random == RETRY_RANDOM, PRE_SHARED_KEY in extensions
    )


class Tap:
    """Relays one connection to a server, and keeps what the server sent."""

    def __init__(self, server_port):
        self.listener = socket.create_server((LOOPBACK, 0))
        self.port = self.listener.getsockname()[1]
        self.heard = b""
        self.thread = threading.Thread(target=self.relay, args=[server_port], daemon=True)
        self.thread.start()

    def relay(self, server_port):
        with (
            self.listener,
            self.listener.accept()[0] as client,
            socket.create_connection((LOOPBACK, server_port)) as server,
            contextlib.suppress(ConnectionError),
        ):
            while True:
                source = select.select([server, client], [], [])[0][0]
                data = source.recv(65536)
                if not data:
                    return
                if source is server:
                    self.heard += data
                (client if source is server else server).sendall(data)

    def server_hellos(self):
        self.thread.join(TIMEOUT)
        hellos, rest = [], self.heard
        while rest and rest[0] != APPLICATION_DATA:
            end = 5 + number(rest[3:5])
            if rest[0] == HANDSHAKE:
                hellos.append(parse_server_hello(rest[5:end]))
            rest = rest[end:]
        return hellos
