"""The address by which other devices reach this machine, which a QR code must hold."""

import ipaddress

import ifaddr

_HOME_NETWORKS = ipaddress.ip_network("192.168.0.0/16")


def is_own_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def network_addresses(listening_on: str) -> list[str]:
    """The likeliest first: a virtual machine's or a VPN's network is seldom in 192.168."""
    if listening_on not in ("0.0.0.0", "::"):
        return [] if is_own_machine(listening_on) else [listening_on]
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [each for each in map(ipaddress.ip_address, own) if not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in sorted(usable, key=lambda each: each not in _HOME_NETWORKS)]
