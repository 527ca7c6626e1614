"""Which address the QR code names, from made-up adapters and routing tables."""

import ifaddr
import pytest

from gridglance.web import network

ADAPTERS = {
    "lo": "127.0.0.1",
    "virbr0": "192.168.122.1",
    "idle": "169.254.7.7",
    "tun0": "10.8.0.2",
    "wlan0": "10.0.0.23",
}
TABLES = {
    "linux": (
        "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"
        "virbr0\t007AA8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n"
        "tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0\n"
        "tun0\t00000000\t0100080A\t0003\t0\t0\t1000\t00000000\t0\t0\t0\n"
        "wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0\n"
    ),
    "win32": (
        "Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r\n"
        "          0.0.0.0          0.0.0.0         10.8.0.1         10.8.0.2    281\r\n"
        "          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.23     35\r\n"
    ),
    "bsd": "   route to: default\n    gateway: 10.0.0.1\n  interface: wlan0\n      flags: <UP>\n",
}


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ADAPTERS.items()]
    made[-1].ips.insert(0, ifaddr.IP(("fe80::1", 0, 3), 64, "wlan0"))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)


@pytest.mark.parametrize("system", TABLES)
def test_the_default_route_comes_first_and_the_others_follow(monkeypatch, system):
    monkeypatch.setattr(network, "_routing_table", lambda: (system, TABLES[system]))
    assert network.lan_addresses() == ["10.0.0.23", "192.168.122.1", "10.8.0.2"]


def test_without_a_routing_table_all_are_still_listed(monkeypatch):
    def missing():
        raise FileNotFoundError

    monkeypatch.setattr(network, "_routing_table", missing)
    assert network.lan_addresses() == ["192.168.122.1", "10.8.0.2", "10.0.0.23"]
