"""What the app refuses, on a server and in folders that these tests set up."""

import base64
import http.client
import json
import socket
import zlib
from urllib.parse import urlsplit

import pytest

import tenagain
from driving import running_app
from tenagain.app import serving
from tenagain.app.document import Document
from tenagain.app.links import START, document_in, link_to
from tenagain.files.confinement import confined_to

HANDSHAKE = {
    "Connection": "Upgrade", "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": base64.b64encode(bytes(16)).decode(),
}  # fmt: skip


@pytest.mark.slow
def test_a_foreign_host_or_origin_is_refused(tmp_path):
    with running_app(tmp_path) as address:
        port = urlsplit(address).port

        def status(path, headers):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("GET", path, headers=headers)
            return connection.getresponse().status

        own = [{}, {"Origin": address.rstrip("/")}, {"Host": f"localhost:{port}"}]
        foreign = [
            {"Host": "example.test"}, {"Host": f"localhost.example.test:{port}"}, {"Origin": "null"},
            {"Origin": "http://example.test"}, {"Origin": f"http://127.0.0.1:{port + 1}"},
        ]  # fmt: skip
        for path, more, accepted in (
            ("/", {}, 200),
            ("/static/app.js", {}, 200),
            ("/websocket/", HANDSHAKE, 101),
        ):
            assert [status(path, one | more) for one in own] == [accepted] * len(own)
            assert [status(path, one | more) for one in foreign] == [403] * len(foreign)


def test_it_listens_on_loopback_and_says_when_its_port_is_taken(cli, tmp_path):
    with serving._listener(0) as listener:
        host, port = listener.getsockname()
        assert (host, listener.family) == ("127.0.0.1", socket.AF_INET)
        taken = cli("app", tmp_path, "--port", port, "--no-browser")
    assert (taken.status, f"--port {port}: this port cannot be used" in taken.err) == (2, True)
    assert "no such folder" in cli("app", tmp_path / "missing").err


@pytest.mark.parametrize(
    "keys",
    [
        {"catalog": "../out.csv"},
        {"catalog": "link.csv"},
        {"catalog": {"weapons": "..\\out.csv"}},
        {"rules": "../rules.yaml"},
        {"studies": [{"kind": "compare", "before": "../rules.yaml"}]},
    ],
)
def test_no_key_reads_a_file_outside_the_folder(write, tmp_path, keys):
    write("name,bonus\naxe,3\n", "out.csv")
    write("success_from: 7\n", "rules.yaml")
    file = tmp_path / write(json.dumps({"ruleset": "starwars", "roll": {"dice": 3}} | keys), "own/q.yaml")
    (file.parent / "link.csv").symlink_to(tmp_path / "out.csv")
    tenagain.load(file)
    with confined_to(file.parent), pytest.raises(tenagain.InputError, match="outside the folder"):
        tenagain.load(file)


def packed(held):
    return START + base64.urlsafe_b64encode(zlib.compress(json.dumps(held).encode())).decode()


def test_a_link_is_checked_before_it_is_opened(tmp_path):
    document = Document("title: Žluť\n", tmp_path / "sub" / "q.yaml")
    damaged = [
        "#nonsense",
        packed(5),
        packed([1, 2, 3]),
        packed(["\ud800", "q", ""]),
        packed(["x" * 10**7, "q", ""]),
    ]
    with confined_to(tmp_path):
        assert document_in(link_to(document, tmp_path), tmp_path) == document
        for link in damaged:
            with pytest.raises(tenagain.InputError, match="damaged"):
                document_in(link, tmp_path)
        for name in ("../q.yaml", "/q.yaml", "", "a\0b"):
            with pytest.raises(tenagain.InputError, match="outside the folder"):
                document_in(packed(["", name, ""]), tmp_path)
    assert link_to(Document("x" * 10**6, tmp_path / "q.yaml"), tmp_path) == ""
