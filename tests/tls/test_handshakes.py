"""s_client against s_server. The group is read from the wire, since a fall back is silent."""

from tests.harness.case import Case
from tests.harness.network import LOOPBACK, free_port, spawn, wait_for_port
from tests.harness.pages import shown_file
from tests.harness.vectors import GROUP_IDS, HYBRID, TYPES, invalid_keys, known
from tests.tls import wire
from tests.tls.wire import ServerHello, Tap

REQUEST = b"GET / HTTP/1.0\r\n\r\n"
FALL_BACK = [ServerHello(wire.X25519, 32)]


def hello_for(group, **more):
    return ServerHello(GROUP_IDS[group], len(known(group, "public")), **more)


class ServerCase(Case):
    def serve(self, groups, options=""):
        self.self_sign("server")
        self.port = free_port()
        options += f" -groups {groups}" if groups else ""
        command = (
            f"openssl s_server -www -accept {LOOPBACK}:{self.port} -cert server.crt -key server.key {options}"
        )
        self.server = spawn(self, command.split(), "server.log")
        wait_for_port(self.port)

    def client(self, port, options):
        verify = "-CAfile server.crt -verify_return_error"
        return f"openssl s_client -connect {LOOPBACK}:{port} {verify} -ign_eof {options}"

    def fetch(self, options):
        """Fetches the server's page, and returns its hellos."""
        tap = Tap(self.port)
        self.page = self.succeed(self.client(tap.port, options), REQUEST).decode()
        self.assertIn("HTTP/1.0 200 ok", self.page)
        return tap.server_hellos()


class Groups(ServerCase):
    def test_a_handshake_on_each(self):
        self.serve(":".join(TYPES))
        for group in TYPES:
            with self.subTest(group):
                self.assertEqual(self.fetch(f"-groups {group}"), [hello_for(group)])

    def test_a_hello_retry_request_for_each(self):
        self.serve(":".join(TYPES))
        for group in TYPES:
            with self.subTest(group):
                retry = ServerHello(GROUP_IDS[group], 0, retry=True)
                self.assertEqual(self.fetch(f"-groups X25519:{group}"), [retry, hello_for(group)])

    def test_a_resumption_on_each(self):
        self.serve(":".join(TYPES))
        for group in TYPES:
            with self.subTest(group):
                self.fetch(f"-groups {group} -sess_out session")
                self.assertEqual(
                    self.fetch(f"-groups {group} -sess_in session"), [hello_for(group, resumed=True)]
                )
                self.assertIn("Reused, TLSv1.3", self.page)

    def test_a_changed_code_point(self):
        self.configure(f"tls-group-id-{HYBRID} = 0xfe01")
        self.serve(HYBRID)
        self.assertEqual(self.fetch(f"-groups {HYBRID}"), [ServerHello(0xFE01, 112)])


class FallBack(ServerCase):
    def test_a_client_that_knows_only_x25519(self):
        self.serve(f"{HYBRID}:X25519")
        self.env["OPENSSL_CONF"] = "/dev/null"
        self.assertEqual(self.fetch("-groups X25519"), FALL_BACK)

    def test_a_server_that_knows_only_x25519(self):
        self.serve("X25519")
        self.assertEqual(self.fetch(f"-groups {HYBRID}:X25519")[-1:], FALL_BACK)

    def test_a_server_takes_the_share_that_it_is_sent(self):
        self.serve(f"{HYBRID}:X25519")
        self.assertEqual(self.fetch(f"-groups X25519:{HYBRID}"), FALL_BACK)

    def test_a_peer_that_knows_only_tls_1_2(self):
        groups = f"{HYBRID}:X25519:P-256"
        for server_options, client_options in ("-tls1_2", ""), ("", "-tls1_2"):
            self.serve(groups, server_options)
            page = self.succeed(self.client(self.port, f"-groups {groups} {client_options}"), REQUEST)
            self.assertIn(b"Protocol  : TLSv1.2", page)
            self.assertIn(b"Temp Key: X25519", page)

    def test_none_when_the_list_forbids_it(self):
        self.serve(HYBRID)
        for options in "-groups X25519", f"-tls1_2 -groups {HYBRID}:P-256":
            self.assertIn(b"handshake failure", self.attempt(self.client(self.port, options)).stderr)

    def test_the_groups_are_not_on_by_default(self):
        self.serve(None)
        self.assertIn(b"handshake failure", self.attempt(self.client(self.port, f"-groups {HYBRID}")).stderr)


class MissingModule(ServerCase):
    needs = ("openssl 3.4",)

    def test_config_diagnostics_stops_the_fall_back(self):
        self.serve("X25519")
        self.configure(shown_file("docs/tls.md", "groups.cnf"))
        broken = self.read("test.cnf").replace(b"mike.so", b"missing.so")
        self.write("test.cnf", broken)
        self.assertEqual(self.attempt(self.client(self.port, ""), REQUEST).returncode, 1)
        self.write("test.cnf", broken.replace(b"config_diagnostics = 1", b""))
        self.assertEqual(self.fetch("")[-1:], FALL_BACK)


class BadShares(ServerCase):
    def bad_shares(self, group):
        good = known(group, "public")
        classical = good[: {"x25519": 32, "x448": 56, "mike": 0}[group.split("-")[0]]]
        yield from {"one byte": good[:1], "short": good[:-1], "long": good + b"\0"}.items()
        for record in invalid_keys(group):
            yield record["note"], classical + bytes.fromhex(record["peer"])
        if classical:
            for point in 0, 1:
                yield (
                    "a point of small order",
                    point.to_bytes(len(classical), "little") + good[len(classical) :],
                )

    def test_each_gets_illegal_parameter_and_the_server_lives(self):
        fatal_illegal_parameter = (wire.ALERT, bytes([2, 47]))
        self.serve(":".join(TYPES))
        for group in TYPES:
            for note, share in self.bad_shares(group):
                with self.subTest(group, note=note):
                    reply = wire.first_reply(self.port, wire.client_hello(GROUP_IDS[group], share))
                    self.assertEqual(reply, fatal_illegal_parameter)
            _, message = wire.first_reply(
                self.port, wire.client_hello(GROUP_IDS[group], known(group, "public"))
            )
            self.assertEqual(wire.parse_server_hello(message), hello_for(group))
        self.assertEqual(self.fetch(f"-groups {HYBRID}"), [hello_for(HYBRID)])


class GroupLists(ServerCase):
    needs = ("openssl 3.5",)

    def test_they_are_listed(self):
        self.assertLessEqual(set(TYPES), set(self.openssl("list -tls-groups").decode().strip().split(":")))

    def test_a_tuple_prefers_the_hybrid_to_the_share_that_was_sent(self):
        self.serve(f"{HYBRID.upper()}/X25519")
        self.assertEqual(self.fetch(f"-groups X25519:{HYBRID}")[-1], hello_for(HYBRID))
        self.assertIn(f"Negotiated TLS1.3 group: {HYBRID}", self.page)
