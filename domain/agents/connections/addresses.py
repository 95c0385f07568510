"""Which addresses an organisation's calls may go to."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from socket import inet_aton
from urllib.parse import urlsplit

Address = IPv4Address | IPv6Address

_LOOPBACK = "a loopback address"
_PRIVATE = "a private address"
_METADATA = "a cloud metadata address"
_RESERVED = "a reserved address"

_RANGES = [
    (ip_network(network), kind)
    for kind, networks in (
        (_METADATA, "100.100.100.200 168.63.129.16 192.0.0.192 fd00:ec2::/32 fd20:ce::254"),
        ("a link-local address", "169.254.0.0/16 fe80::/10"),
        (_LOOPBACK, "127.0.0.0/8 ::1"),
        (_PRIVATE, "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 fc00::/7"),
        ("an unspecified address", "0.0.0.0/8 ::"),
        ("a multicast address", "224.0.0.0/4 ff00::/8"),
        (_RESERVED, "192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24"),
        (_RESERVED, "240.0.0.0/4 ::/3 2001::/23 2001:db8::/32 3fff::/20 4000::/2 8000::/1"),
    )
    for network in networks.split()
]
"""The first range that holds an address says what it is."""

_NAT64 = ip_network("64:ff9b::/96")
_METADATA_NAMES = {"metadata.google.internal", "metadata.goog", "instance-data.ec2.internal"}


def why_blocked(host: str, allow_private: bool) -> str | None:
    """Why the host may not be called, or None if it may. A name is judged as written, without resolving it."""
    kind = _kind(host)
    if kind in (_LOOPBACK, _PRIVATE):
        return None if allow_private else f"{kind}, and this organisation does not allow private agent connections"
    return kind and f"{kind}, which is never allowed"


def is_local(url: str) -> bool:
    """Whether the URL's host is loopback or localhost."""
    try:
        return _kind(urlsplit(url.strip()).hostname or "") == _LOOPBACK
    except ValueError:
        return False


def _kind(host: str) -> str | None:
    try:
        name = host.strip("[]").partition("%")[0].encode("idna").decode().lower().removesuffix(".")
    except UnicodeError:
        return None
    if name == "localhost" or name.endswith(".localhost"):
        return _LOOPBACK
    if name in _METADATA_NAMES:
        return _METADATA
    address = _address(name)
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped:
            return _range_of(address.ipv4_mapped)
        if carried := IPv4Address(address.packed[-4:]) if address in _NAT64 else address.sixtofour:
            kind = _range_of(carried)
            return _RESERVED if kind == _LOOPBACK else kind  # It would be the gateway's loopback, not ours.
    return None if address is None else _range_of(address)


def _range_of(address: Address) -> str | None:
    return next((kind for network, kind in _RANGES if address in network), None)


def _address(name: str) -> Address | None:
    """`inet_aton` reads the decimal, octal, hex and short spellings, as resolvers do."""
    try:
        return ip_address(name if ":" in name else inet_aton(name))
    except (ValueError, OSError):
        return None
