import pytest

from domain.agents.connections.addresses import is_local, why_blocked

PUBLIC = "8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808 agent.example 10.example"
PRIVATE = (
    "127.0.0.1 127.1 2130706433 0x7f000001 0177.0.0.1 １２７.０.０.１ 127.0.0.1. localhost LOCALHOST. "
    "a.localhost ::1 [::1] ::ffff:127.0.0.1 10.0.0.1 172.31.255.255 192.168.1.1 100.64.0.1 "
    "fd12::1 64:ff9b::a00:1 2002:a00:1::"
)
NEVER = (
    "169.254.169.254 2852039166 0xa9.0xfe.0xa9.0xfe ::ffff:a9fe:a9fe 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe:: fe80::1%eth0 "
    "fd00:ec2::254 100.100.100.200 168.63.129.16 metadata.google.internal 0.0.0.0 0 :: 224.0.0.1 ff02::1 "
    "255.255.255.255 240.0.0.1 192.0.2.1 198.18.0.1 2001:db8::1 2001::1 ::7f00:1 64:ff9b:1::1 2002:7f00:1:: fec0::1"
)


@pytest.mark.parametrize("host", PUBLIC.split())
def test_public_hosts_are_open(host):
    assert why_blocked(host, allow_private=False) is None


@pytest.mark.parametrize("host", PRIVATE.split())
def test_private_hosts_are_open_only_when_allowed(host):
    assert "does not allow" in why_blocked(host, allow_private=False)
    assert why_blocked(host, allow_private=True) is None


@pytest.mark.parametrize("host", NEVER.split())
def test_link_local_metadata_and_reserved_hosts_stay_shut(host):
    assert "never allowed" in why_blocked(host, allow_private=True)


def test_only_loopback_is_local():
    assert all(map(is_local, ["http://localhost:1/x", "http://u:p@127.0.0.9", "http://[::1]:80"]))
    assert not any(map(is_local, ["http://10.0.0.1", "http://localhost.example", "http://localhost@a.example", "//["]))
