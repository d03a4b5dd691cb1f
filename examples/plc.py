"""Plays the PLC: has a station test each serial in turn, and prints the verdicts.

amr station --demo --commissioning --modbus 127.0.0.1:5020
python examples/plc.py 127.0.0.1:5020 SN-001 SN-002
"""

import struct
import sys
import time

from pymodbus.client import ModbusTcpClient

START, ACKNOWLEDGE, ABORT = range(3)  # coils
READY, BUSY, DONE, PASS, FAIL, INVALID, FAULT = range(7)  # discrete inputs
PRODUCT = 0  # 0 keeps the station's current product
TIMEOUT_S = 60  # longer than the product's listening window


def wait_for(station, bit):
    deadline = time.monotonic() + TIMEOUT_S
    while not (bits := station.read_discrete_inputs(0, count=7).bits)[bit]:
        if time.monotonic() > deadline:
            sys.exit(f"Gave up, with reason {station.read_input_registers(2).registers[0]}.")
        time.sleep(0.02)
    return bits


def reset(station):
    """End whatever an earlier run left behind, and write start low, as a restart demands."""
    station.write_coils(START, [False, False, True])
    if any(station.read_discrete_inputs(BUSY, count=2).bits):
        wait_for(station, DONE)
    station.write_coil(ACKNOWLEDGE, True)
    station.write_coils(START, [False, False, False])


def test(station, serial):
    words = list(struct.unpack(">16H", serial.encode("ascii").ljust(32, b"\0")))
    station.write_register(0, PRODUCT)
    station.write_registers(10, words)
    wait_for(station, READY)
    station.write_coil(START, True)
    bits = wait_for(station, DONE)
    registers = station.read_input_registers(0, count=26).registers
    station.write_coils(START, [False, True])
    station.write_coil(ACKNOWLEDGE, False)

    _, cycle, reason, score, _ = registers[:5]
    ours = registers[10:26] == words
    verdict = "PASS" if bits[PASS] and ours else "FAIL" if bits[FAIL] and ours else "INVALID"
    score = "none" if score == 65535 else score / 100
    print(f"{serial}: {verdict}, cycle {cycle}, score {score}, reason {reason}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    host, _, port = sys.argv[1].rpartition(":")
    with ModbusTcpClient(host, port=int(port)) as station:
        if not station.connected:
            sys.exit(f"No station answers on {sys.argv[1]}.")
        reset(station)
        for serial in sys.argv[2:]:
            test(station, serial)
