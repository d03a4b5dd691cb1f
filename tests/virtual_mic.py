"""A real PortAudio input that a test can play into, stall, unplug and plug back in.

It is a private PulseAudio server whose speaker is wired to its microphone, in stereo at 48 kHz.
PortAudio reads its configuration once, so one instance serves a whole test process.
"""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np

RATE = 48_000


class VirtualMic:
    def __init__(self, folder: Path):
        self.folder = folder
        self.server = None
        self.players = []
        (folder / "client.conf").write_text("autospawn = no\nenable-shm = no\n")
        # This replaces the system's configuration, so real sound cards are not listed.
        (folder / "alsa.conf").write_text(
            "pcm.default { type pulse }\nctl.default { type pulse }\n"
        )
        # Without norewinds an idle sink works two seconds ahead, and clips the start of a sound.
        (folder / "server.pa").write_text(
            f"load-module module-null-sink sink_name=mic rate={RATE} channels=2"
            " format=float32le norewinds=1\n"
            f"load-module module-native-protocol-unix socket={folder}/socket"
            " auth-anonymous=1 auth-cookie-enabled=0\n"
        )
        self.environment = {
            "PULSE_CLIENTCONFIG": f"{folder}/client.conf",
            "PULSE_COOKIE": f"{folder}/cookie",
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SINK": "mic",
            "PULSE_SOURCE": "mic.monitor",
            "ALSA_CONFIG_PATH": f"{folder}/alsa.conf",
        }

    def plug_in(self):
        if self.server is not None:
            self.resume()
            return
        (self.folder / "socket").unlink(missing_ok=True)
        homes = ("HOME", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH")
        options = "-n --daemonize=no --use-pid-file=no --exit-idle-time=-1 --disable-shm=yes"
        self.server = subprocess.Popen(
            ["pulseaudio", *options.split(), "--realtime=no", f"--file={self.folder}/server.pa"],
            env=os.environ | dict.fromkeys(homes, str(self.folder)),
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 20
        environment = os.environ | self.environment
        while subprocess.run(["pactl", "info"], env=environment, capture_output=True).returncode:
            assert time.monotonic() < deadline, "PulseAudio did not start"
            time.sleep(0.05)

    def unplug(self):
        self.silence()
        if self.server is not None:
            self.server.kill()
            self.server.wait()
            self.server = None

    def stall(self):
        self.server.send_signal(signal.SIGSTOP)

    def resume(self):
        self.server.send_signal(signal.SIGCONT)

    def play(self, samples, rate=RATE):
        """Start playing one channel into both, or frames x 2. Returns the player's process."""
        frames = np.asarray(samples, "<f4").reshape(len(samples), -1)
        path = self.folder / f"{len(self.players)}.raw"
        np.broadcast_to(frames, (len(frames), 2)).tofile(path)
        shape = ["--raw", "--format=float32le", "--channels=2", f"--rate={rate}"]
        player = subprocess.Popen(
            ["paplay", *shape, path], env=os.environ | self.environment, stderr=subprocess.DEVNULL
        )
        self.players.append(player)
        return player

    def play_and_wait_until_heard(self, samples, rate=RATE):
        """Play, and return once a recorder has had a quarter of a second of the sound."""
        self.play(samples, rate)
        record = ["parec", "--raw", "--format=float32le", "--channels=1", "--latency-msec=20"]
        environment = os.environ | self.environment
        with subprocess.Popen(record, env=environment, stdout=subprocess.PIPE) as recorder:
            in_a_row = 0
            while in_a_row < 12:
                in_a_row = in_a_row + 1 if any(recorder.stdout.read(4096)) else 0
            recorder.kill()

    def silence(self):
        """Stop whatever is playing."""
        while self.players:
            player = self.players.pop()
            player.kill()
            player.wait()
