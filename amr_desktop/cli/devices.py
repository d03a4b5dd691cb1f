from dataclasses import asdict

from amr_desktop.cli import options
from amr_desktop.cli.output import complain, print_json


def command(json: options.Json = False) -> None:
    """List the microphones."""
    from amr_desktop.audio.portaudio import devices

    found = devices()
    if not found:
        complain("No microphone was found. Plug one in, and check the system's sound settings.")
    for device in found:
        if json:
            print_json(**asdict(device))
        else:
            print(
                f"{device.name}, {device.host_api}: {device.channels} channels, {device.rate} Hz"
                + (" (the system's default)" if device.default else "")
            )
