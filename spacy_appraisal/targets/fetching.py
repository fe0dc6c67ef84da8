"""Fetches page titles for users who opt in. A post's links are anyone's, so little is trusted."""

import socket
import ssl
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures import TimeoutError as FutureTimeout
from contextlib import ExitStack, suppress
from functools import lru_cache
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv6Address, ip_address, ip_network
from threading import Timer
from typing import Any
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from lxml import etree
from w3lib.encoding import html_to_unicode

from spacy_appraisal.errors import AppraisalError

_PORTS = {"http": 80, "https": 443}
_REDIRECTS = (301, 302, 303, 307, 308)
_MAX_REDIRECTS = 5


def is_public(address: str) -> bool:
    """Whether an IP address is on the public internet, and so is any IPv4 address inside it."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if inner := ip.ipv4_mapped or ip.sixtofour:
            return is_public(str(inner))
        if ip.is_site_local or ip.teredo:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


class TitleFetcher:
    """Gives the title of the page at a URL, or None if it is refused or cannot be read.

    timeout: The seconds that one link may take, with its look-ups and redirects.
    max_bytes: How much of a page is read.
    cache_size: How many links' results, failures included, are remembered.
    allowed_networks: Private networks that may be reached all the same, such as `10.1.0.0/16`.
    """

    def __init__(
        self, timeout: float, max_bytes: int, cache_size: int, allowed_networks: Iterable[str]
    ) -> None:
        if min(timeout, max_bytes, cache_size) <= 0:
            raise AppraisalError("timeout, max_bytes and cache_size must be above 0.")
        try:
            self._allowed = [ip_network(network) for network in allowed_networks]
        except ValueError as error:
            raise AppraisalError(f"allowed_networks: {error}.") from None
        self._timeout = timeout
        self._max_bytes = max_bytes
        self._cache_size = cache_size
        self._cached = lru_cache(cache_size)(self._title)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._timeout, self._max_bytes, self._cache_size, self._allowed)

    def __call__(self, url: str) -> str | None:
        return self._cached(url)

    def _title(self, url: str) -> str | None:
        deadline = time.monotonic() + self._timeout
        # X and HTML escape the `&` of a link, and posts often leave the scheme out.
        url = url.replace("&amp;", "&").replace("&#38;", "&")
        url = url if "://" in url else "https://" + url
        with suppress(OSError, ValueError, LookupError, HTTPException, FutureTimeout):
            for _ in range(_MAX_REDIRECTS + 1):
                location, page = self._get(urlsplit(url), deadline)
                if not location:
                    return _title_of(page)
                url = urljoin(url, location)
        return None

    def _get(self, url: SplitResult, deadline: float) -> tuple[str | None, str]:
        """Where the URL redirects to, or the start of its page."""
        if url.scheme not in _PORTS or not url.hostname:
            raise ValueError("not an HTTP address")
        port = url.port or _PORTS[url.scheme]
        with ExitStack() as stack:
            connection = HTTPConnection(url.hostname, port)
            connection.default_port = _PORTS[url.scheme]
            stack.callback(connection.close)
            connection.sock = self._connect(url.hostname, port, deadline)
            # A socket's timeout is for each read, so a server could drip bytes for ever.
            watchdog = Timer(_left(deadline), _cut, [stack.enter_context(connection.sock.dup())])
            watchdog.start()
            stack.callback(watchdog.cancel)
            if url.scheme == "https":
                context = ssl.create_default_context()
                connection.sock = context.wrap_socket(connection.sock, server_hostname=url.hostname)
            path = (url.path or "/") + ("?" + url.query if url.query else "")
            headers = {"User-Agent": "spacy-appraisal", "Accept": "text/html"}
            connection.request("GET", quote(path, safe="%/?=&:@+,;!$'()*"), headers=headers)
            response = stack.enter_context(connection.getresponse())
            if response.status in _REDIRECTS:
                return response.getheader("Location"), ""
            if response.status != 200 or "html" not in response.headers.get_content_type():
                return None, ""
            page = response.read(self._max_bytes)
            return None, html_to_unicode(response.getheader("Content-Type"), page)[1]

    def _connect(self, host: str, port: int, deadline: float) -> socket.socket:
        """Connect to the very address that was checked; a second look-up could give another."""
        pool = ThreadPoolExecutor(1)
        lookup = pool.submit(socket.getaddrinfo, host, port, type=socket.SOCK_STREAM)
        pool.shutdown(wait=False)
        found = lookup.result(_left(deadline))
        if not all(self._may_reach(str(address[0])) for *_, address in found):
            raise ValueError("not a public address")
        for family, kind, protocol, _, address in found:
            with suppress(OSError), ExitStack() as stack:
                connection = stack.enter_context(socket.socket(family, kind, protocol))
                connection.settimeout(_left(deadline))
                connection.connect(address)
                stack.pop_all()
                return connection
        raise ConnectionError(host)

    def _may_reach(self, address: str) -> bool:
        return is_public(address) or any(ip_address(address) in net for net in self._allowed)


def _left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise TimeoutError
    return seconds


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _title_of(page: str) -> str | None:
    root = etree.HTML(page.encode(), etree.HTMLParser(encoding="utf-8"))
    return None if root is None else " ".join(root.findtext(".//title", "").split()) or None
