"""The addresses under which phones can reach this server."""

from ipaddress import IPv4Address, ip_address

import ifaddr

from scorekeeper.settings import Settings

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun")


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.lower() == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def for_this_machine(settings: Settings) -> str:
    return settings.public_url or _origin(_bound_host(settings) or "localhost", settings.port)


def for_phones(settings: Settings) -> str | None:
    """`None` if the server listens on loopback alone, or the machine is on no network."""
    if settings.public_url:
        return settings.public_url
    host = _bound_host(settings) or _network_address()
    return _origin(host, settings.port) if host and not is_loopback(host) else None


def _bound_host(settings: Settings) -> str | None:
    return None if settings.host in ("0.0.0.0", "::", "*", "") else settings.host


def _origin(host: str, port: int) -> str:
    return f"http://[{host.strip('[]')}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address() -> str | None:
    """A guess at the home network's address: physical adapters first, and 192.168.x.x first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = [
        (virtual, address.is_link_local, not str(address).startswith("192.168."), str(address))
        for virtual, address in found
        if not address.is_loopback
    ]
    return min(ranked)[-1] if ranked else None
