"""Where the Modbus server listens, and whom it answers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from amr_desktop.core.errors import AmrError

Address = IPv4Address | IPv6Address
_HOST_AND_PORT = re.compile(r"(?:\[(.+)\]|([^:]+))(?::([0-9]{1,5}))?")
_STANDARD_PORT = 502


@dataclass(frozen=True, slots=True)
class Endpoint:
    host: Address
    port: int
    plcs: frozenset[Address]

    @classmethod
    def parse(cls, text: str, plcs: Iterable[str] = ()) -> "Endpoint":
        found = _HOST_AND_PORT.fullmatch(text.strip())
        port = int(found[3] or _STANDARD_PORT) if found else 0
        if not found or not 0 < port < 2**16:
            raise AmrError(
                f'"{text[:60]}" is no address to listen on. Give this computer\'s address and a '
                "port, such as 192.168.0.10:502."
            )
        endpoint = cls(_address(found[1] or found[2]), port, frozenset(map(_address, plcs)))
        if not endpoint.host.is_loopback and not endpoint.plcs:
            raise AmrError(
                f"Modbus has no password, so on {endpoint} the station answers only listed PLCs. "
                "List the PLC's address (on the command line, with --plc)."
            )
        return endpoint

    def __str__(self) -> str:
        return (
            f"[{self.host}]:{self.port}" if self.host.version == 6 else f"{self.host}:{self.port}"
        )

    def admits(self, peer: str) -> bool:
        address = _address(peer)
        return address in self.plcs if self.plcs else address.is_loopback


def listed(text: str) -> tuple[str, ...]:
    """The addresses in a list, however it is separated."""
    return tuple(re.findall(r"[^\s,;]+", text))


def _address(text: str) -> Address:
    # Names are not looked up: whoever answers the look-up would choose who may start a test.
    text = text.strip().lower().partition("%")[0]
    try:
        address = ip_address("127.0.0.1" if text == "localhost" else text)
    except ValueError:
        raise AmrError(f'"{text[:60]}" is not an IP address, such as 192.168.0.20.') from None
    return getattr(address, "ipv4_mapped", None) or address
