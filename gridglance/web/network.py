"""This computer's addresses, read from its own tables. Nothing is sent to find them."""

from __future__ import annotations

import re
import subprocess
import sys
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

ROUTE_SECONDS = 5

_DEFAULT_ROUTES = {
    "linux": r"(?P<way>\S+)\s+0{8}\s+(?:\w+\s+){4}(?P<metric>\d+)\s+0{8}\b",
    "win32": r"0\.0\.0\.0\s+0\.0\.0\.0\s+\S+\s+(?P<way>[\d.]+)\s+(?P<metric>\d+)",
    "bsd": r"interface: (?P<way>\S+)(?P<metric>)",
}
"""A default route's line. Its `way` out is an adapter's name or, on Windows, its address."""


def lan_addresses() -> list[str]:
    """The IPv4 addresses, first that of the default route: the likeliest network of the phone."""
    way = _default_way()
    found = [
        (way not in (adapter.name, ip.ip), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: pair[0])
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def _default_way() -> str | None:
    try:
        system, table = _routing_table()
    except (OSError, subprocess.SubprocessError):
        return None
    routes = re.finditer(rf"^\s*{_DEFAULT_ROUTES[system]}", table, re.MULTILINE)
    best = min(routes, key=lambda route: int(route["metric"] or 0), default=None)
    return best["way"] if best else None


def _routing_table() -> tuple[str, str]:
    system = sys.platform if sys.platform in _DEFAULT_ROUTES else "bsd"
    if system == "linux":
        return system, Path("/proc/net/route").read_text(errors="replace")
    arguments = ["print", "-4", "0.0.0.0"] if system == "win32" else ["-n", "get", "default"]
    run = subprocess.run(["route", *arguments], capture_output=True, timeout=ROUTE_SECONDS)
    return system, run.stdout.decode(errors="replace")
