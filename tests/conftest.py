"""What holds for every test: none of the developer's settings, no telemetry, no chance, and no outside network."""

import gc
import ipaddress
import os
import signal
import sys

import pytest
import stripe
from hypothesis import settings

pytest_plugins = ["tests.support.databases", "tests.support.fixtures", "tests.support.browser"]

for name in [name for name in os.environ if name.startswith("TESTIGO_")]:
    del os.environ[name]

stripe.enable_telemetry = False

# A shell's background job ignores Ctrl-C, and the commands that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("testigo", derandomize=True, deadline=None, database=None)
settings.load_profile("testigo")

outside_addresses = []


def pytest_collection_finish():
    """Scanning the imported modules for garbage would stall the servers that run in this process for seconds."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 10)


def is_loopback(host):
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def refuse_outside_addresses(event, arguments):
    """Sees every socket of Python's, on any thread, but not those of C libraries or of child processes."""
    if event in ("socket.connect", "socket.sendto"):
        address = arguments[1]
        if isinstance(address, tuple) and not is_loopback(address[0]):
            outside_addresses.append(address)
            raise PermissionError(f"Tests may connect only to loopback, not to {address[0]}")


sys.addaudithook(refuse_outside_addresses)


@pytest.fixture(autouse=True)
def only_loopback():
    """Fails the test even if the code under test swallowed the refusal."""
    yield
    tried = outside_addresses.copy()
    outside_addresses.clear()
    if tried:
        pytest.fail(f"Tests may connect only to loopback, but this one tried {tried}", pytrace=False)
