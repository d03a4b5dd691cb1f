"""The Modbus TCP server, on a thread of its own. It holds no state: the `PlcLink` does."""

import asyncio
import logging
import os
import socket
import threading
import time
from functools import partial
from typing import Any

from pymodbus.constants import ExcCodes
from pymodbus.server import ModbusTcpServer
from pymodbus.server.requesthandler import ServerRequestHandler
from pymodbus.simulator import DataType, SimData, SimDevice

from amr_desktop.core.errors import AmrError
from amr_desktop.line.endpoint import Endpoint
from amr_desktop.line.plc import PlcLink
from amr_desktop.line.signals import COILS, REGISTERS

_COIL_FUNCTIONS, _READ_DISCRETE_INPUTS, _READ_INPUT_REGISTERS = (1, 5, 15), 2, 4
_ANY_UNIT = 0
_SILENCE_S = 600.0  # a pulled cable leaves a dead connection, and only 100 fit
_ABORT_S = 0.5  # well within a PLC's usual timeout

log = logging.getLogger(__name__)
logging.getLogger("pymodbus").addHandler(logging.NullHandler())  # else it prints to the terminal


class ModbusServer:
    """It listens from when it is made until it is closed."""

    def __init__(self, endpoint: Endpoint, link: PlcLink) -> None:
        self.endpoint, self._link = endpoint, link
        self.asked_at: float | None = None  # on the monotonic clock
        self.peer: str | None = None  # the last to connect
        self.turned_away: str | None = None
        family = socket.AF_INET6 if endpoint.host.version == 6 else socket.AF_INET
        try:
            # Bound here: pymodbus hides why it cannot listen, and on Windows would share the port.
            listening = socket.create_server((str(endpoint.host), endpoint.port), family=family)
        except OSError as error:
            raise AmrError(
                f"The station cannot listen for the PLC on {endpoint}: "
                f"{os.strerror(error.errno or 0)}. Check that the address is this computer's, and "
                "that the port is free. On Linux, a port below 1024 needs a privilege."
            ) from error
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(
            target=self._run, args=(listening,), name="modbus", daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def admits(self, peer: str) -> bool:
        admitted = self.endpoint.admits(peer)
        if admitted:
            self.peer = peer
        elif peer != self.turned_away:
            log.warning("%s is not a listed PLC, and was turned away", peer)
            self.turned_away = peer
        return admitted

    def _run(self, listening: socket.socket) -> None:
        with listening, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listening))

    async def _serve(self, listening: socket.socket) -> None:
        bits = [SimData(0, values=[False] * 16, datatype=DataType.BITS)]
        words = [SimData(0, count=REGISTERS, values=0, datatype=DataType.REGISTERS)]
        device = SimDevice(_ANY_UNIT, (bits, bits, words, words), action=self._access)
        server = _Server(device, listening, self)
        await server.serve_forever(background=True)
        await self._closing.wait()
        await server.shutdown()

    async def _access(
        self, function: int, _first: int, address: int, _count: int, table: list[int], values: Any
    ) -> ExcCodes | None:
        """Called before each read and write, to pass on the values and to fill in the table."""
        self.asked_at, link = time.monotonic(), self._link
        if function == _READ_DISCRETE_INPUTS:
            table[0] = _packed(link.inputs().bits)
        elif function == _READ_INPUT_REGISTERS:
            table[:REGISTERS] = link.inputs().registers
        elif function in _COIL_FUNCTIONS:
            if values and (aborting := link.write_coils(address, values)):
                # So that no pass can follow a read of busy that followed an abort.
                await asyncio.wait([asyncio.wrap_future(aborting)], timeout=_ABORT_S)
            table[0] = table[0] >> len(COILS) << len(COILS) | _packed(link.outputs()[0])
        else:
            if values:
                link.write_registers(address, values)
            table[:REGISTERS] = link.outputs()[1]
        return None


class _Server(ModbusTcpServer):
    def __init__(self, device: SimDevice, listening: socket.socket, owner: ModbusServer) -> None:
        super().__init__(device, max_silence=_SILENCE_S)
        self.owner = owner
        self.call_create = partial(
            self.loop.create_server, self.handle_new_connection, sock=listening
        )

    def callback_new_connection(self) -> ServerRequestHandler:
        return _Connection(self, None, None, None)


class _Connection(ServerRequestHandler):
    server: _Server

    def callback_connected(self) -> None:
        peer = self.transport.get_extra_info("peername")
        if peer and self.server.owner.admits(peer[0]):
            super().callback_connected()
        else:
            self.close()


def _packed(bits: tuple[bool, ...]) -> int:
    return sum(bit << place for place, bit in enumerate(bits))
