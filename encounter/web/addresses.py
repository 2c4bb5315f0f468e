"""The addresses by which other devices can reach this computer."""

from ipaddress import ip_address

import ifaddr


def on_the_network() -> list[str]:
    """The likeliest first: home routers give out 192.168, and VPNs and containers the others."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = [
        ip
        for ip in dict.fromkeys(found)
        if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def reachable_at(address: str) -> list[str]:
    """For a server that listens on this address."""
    if address == "0.0.0.0":
        return on_the_network() or ["127.0.0.1"]
    if address == "::":  # such a listener takes no IPv4
        found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        six = [ip_address(ip[0]) for ip in found if not isinstance(ip, str)]
        return [str(ip) for ip in six if not (ip.is_loopback or ip.is_link_local)] or ["::1"]
    return [address]


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
