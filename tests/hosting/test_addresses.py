import socket

import ifaddr
import pytest

from scorekeeper import addresses, server
from scorekeeper.settings import Settings


@pytest.mark.parametrize(
    "virtual",
    [
        "docker0",
        "wg0",
        "bridge100",
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "TAP-Windows Adapter V9",
    ],
)
@pytest.mark.parametrize("real", ["en0", "wlp3s0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_phones_get_the_address_of_the_real_adapter(tmp_path, monkeypatch, real, virtual):
    found = {virtual: "192.168.56.1", "eth1": "169.254.3.4", real: "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.for_phones(Settings(tmp_path)) == "http://10.0.0.7:8000"


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
@pytest.mark.parametrize("host", ["::", "[::]"])
def test_listening_on_all_of_ipv6_serves_the_ipv4_link_too(tmp_path, host):
    settings = Settings(tmp_path, host=host, port=0)
    assert addresses.for_this_machine(settings) == "http://localhost:0"
    with server.listen(settings) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1]), timeout=30).close()


def test_where_it_cannot_no_ipv4_link_is_printed(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    settings = Settings(tmp_path, host="::")
    assert addresses.for_this_machine(settings) == "http://[::1]:8000"
    assert addresses.for_phones(settings) is None
