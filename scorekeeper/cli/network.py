"""Listening, and the addresses at which phones can reach this machine."""

import errno
import os
import socket
from ipaddress import IPv4Address

import ifaddr

from scorekeeper.cli.command_error import CommandError

EVERYWHERE = ("0.0.0.0", "::", "")
_VIRTUAL_ADAPTERS = (
    "br-", "docker", "lxc", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg",
    "hyper-v", "vmware", "bridge", "cni", "podman", "tap", "vnic", "wireguard", "zerotier", "zt",
)  # fmt: skip


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. If Scorekeeper is running there, use that one; "
                f"otherwise pick another port: scorekeeper serve --port {port + 1}"
            ) from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from None
    except (TypeError, ValueError):
        raise CommandError(f"Cannot listen on {host}: no such address.") from None


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses: real adapters before virtual, and home networks first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in name or "wi-fi direct" in name
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = IPv4Address(ip.ip)
                if not address.is_loopback and not address.is_link_local:
                    at_home = ip.ip.startswith("192.168.")
                    found.append((virtual, not address.is_private, not at_home, ip.ip))
    return [address for *_, address in sorted(found)]
