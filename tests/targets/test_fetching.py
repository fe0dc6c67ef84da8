"""Every connection here goes to a loopback server that the test starts."""

import pickle
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.targets.factory import make_title_fetcher
from spacy_appraisal.targets.fetching import is_public

PAGE = b"<html><head><title>\n The Nimbo Fold &amp; me </title></head></html>"
TITLE = "The Nimbo Fold & me"
OTHER_PAGES = {
    "/meta": '<meta charset="windows-1252"><title>Café’s</title>'.encode("cp1252"),
    "/unstated": "<!-- <title>Old</title> --><title>Café’s</title>".encode(),
    "/empty": b"",
}
LOOPBACK = ["127.0.0.1/32"]


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.headers["Host"], self.path))
        path, _, location = self.path.partition("?")
        if path == "/drip":
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
                while not self.server.done.wait(0.02):
                    self.wfile.write(b"a")
            return
        self.send_response({"/moved": 302, "/loop": 302, "/gone": 404}.get(path, 200))
        self.send_header("Location", location or "/loop")
        self.send_header("Content-Type", "image/png" if path == "/image" else "text/html")
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(b" " * 5000 * (path == "/long") + OTHER_PAGES.get(path, PAGE))

    def log_message(self, *args):
        pass


@contextmanager
def serving(host):
    with ThreadingHTTPServer((host, 0), Pages) as server:
        server.requests, server.done = [], threading.Event()
        server.url = f"http://{host}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.done.set()
            server.shutdown()


@pytest.fixture
def server():
    with serving("127.0.0.1") as running:
        yield running


@pytest.fixture
def fetch():
    return make_title_fetcher(allowed_networks=LOOPBACK)


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.0.0.8",
        "172.16.3.4",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "255.255.255.255",
        "::1",
        "::",
        "fe80::1",
        "fc00::1",
        "fec0::1",
        "ff02::1",
        "::ffff:10.0.0.8",
        "2002:a00:8::",
        "64:ff9b::a00:8",
        "::10.0.0.8",
    ],
)
def test_private_addresses_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"])
def test_public_addresses(address):
    assert is_public(address)


def test_a_title_is_fetched_once(server, fetch):
    assert [fetch(server.url), fetch(server.url)] == [TITLE, TITLE]
    assert len(server.requests) == 1


def test_a_page_is_read_in_the_encoding_that_it_states(server, fetch):
    assert [fetch(server.url + path) for path in OTHER_PAGES] == ["Café’s", "Café’s", None]


def test_an_escaped_ampersand_is_sent_as_one(server, fetch):
    fetch(server.url + "/a?x=1&amp;y=2&copy=3")
    assert server.requests[0][1] == "/a?x=1&y=2&copy=3"


def test_the_cache_is_bounded(server):
    fetch = make_title_fetcher(cache_size=1, allowed_networks=LOOPBACK)
    for path in ("/a", "/b", "/a"):
        fetch(server.url + path)
    assert len(server.requests) == 3


def test_loopback_is_refused_by_default(server):
    assert make_title_fetcher()(server.url) is None
    assert not server.requests


def test_redirects_are_followed_but_not_for_ever(server, fetch):
    assert fetch(server.url + "/moved?/page") == TITLE
    assert fetch(server.url + "/loop") is None
    assert len(server.requests) == 2 + 6


def test_a_redirect_to_a_private_address_is_refused(server, fetch, monkeypatch):
    checked = []

    def allow_the_first(address):
        checked.append(address)
        return len(checked) == 1

    monkeypatch.setattr(fetch, "_may_reach", allow_the_first)
    with serving("127.0.0.1") as private:
        assert fetch(f"{server.url}/moved?{private.url}") is None
    assert (len(server.requests), len(checked), private.requests) == (1, 2, [])


def test_other_schemes_are_refused(server, fetch, tmp_path):
    (tmp_path / "page.html").write_bytes(PAGE)
    for url in ((tmp_path / "page.html").as_uri(), server.url.replace("http", "ftp")):
        assert fetch(url) is None
        assert fetch(f"{server.url}/moved?{url}") is None
    assert all(path.startswith("/moved") for _, path in server.requests)


def test_it_connects_to_the_address_that_was_checked(server, fetch, monkeypatch):
    lookups = []

    def look_up(host, port, **options):
        lookups.append(host)
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", server.server_address)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert fetch(f"http://page.test:{server.server_port}/") == TITLE
    assert lookups == ["page.test"]
    assert server.requests == [(f"page.test:{server.server_port}", "/")]


def test_reading_stops_at_the_size_cap(server, fetch):
    capped = make_title_fetcher(max_bytes=1000, allowed_networks=LOOPBACK)
    assert (fetch(server.url + "/long"), capped(server.url + "/long")) == (TITLE, None)


def test_a_server_that_never_finishes_is_given_up(server):
    assert make_title_fetcher(timeout=0.2, allowed_networks=LOOPBACK)(server.url + "/drip") is None


@pytest.mark.parametrize("path", ["/gone", "/image"])
def test_errors_and_other_content_have_no_title(server, fetch, path):
    assert fetch(server.url + path) is None


def test_https_is_not_answered_in_the_clear(server):
    fetch = make_title_fetcher(timeout=0.5, allowed_networks=LOOPBACK)
    assert fetch(server.url.replace("http", "https")) is None
    assert not server.requests


def test_it_pickles(server, fetch):
    assert pickle.loads(pickle.dumps(fetch))(server.url) == TITLE


def test_bad_settings_are_named():
    with pytest.raises(AppraisalError, match="timeout"):
        make_title_fetcher(timeout=0)
    with pytest.raises(AppraisalError, match="allowed_networks"):
        make_title_fetcher(allowed_networks=["intranet"])


def test_the_registered_resolver_names_a_link(server, make_nlp):
    resolver = {"@misc": "spacy_appraisal.TitleFetcher.v1", "allowed_networks": LOOPBACK}
    doc = make_nlp(link_resolver=resolver)(f"I love this {server.url}/page")
    assert [span._.target.name for span in doc.spans["targets"]] == ["nimbo fold"]


def test_the_default_fetches_nothing(server, matcher_nlp):
    matcher_nlp(f"I love this {server.url}/page")
    assert not server.requests
