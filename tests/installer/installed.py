"""An installed AMR Desktop, seen only from outside: its command, its screen and its files."""

import hashlib
import json
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE_S = 240


@dataclass(frozen=True)
class Installed:
    name: str
    command: list
    window_command: list
    environment: dict
    folder: Path  # commands run here, and name their files relative to it
    data: Path  # where the program should keep its data, without being told

    def __call__(self, *arguments, status=(0,)):
        """Run a command to its end, and return what it printed."""
        with self.started(*self.command, *arguments) as process:
            printed, complaints = process.communicate(timeout=4 * PATIENCE_S)
        assert process.returncode in status, printed + complaints
        assert "Traceback" not in complaints, complaints
        return printed

    def json(self, *arguments, **options):
        return [json.loads(line) for line in self(*arguments, "--json", **options).splitlines()]

    @contextmanager
    def started(self, *command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = {k: v for k, v in self.environment.items() if k != "AMR_DATA"}
        with subprocess.Popen(
            list(map(str, command)), cwd=self.folder, env=environment, encoding="utf-8", **pipes
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def log(self):
        path = self.data / "logs" / "amr.log"
        return path.read_text(encoding="utf-8") if path.exists() else ""


def alive(process):
    assert process.poll() is None, f"It ended with {process.returncode}. {process.stderr.read()}"
    return True


def hashes(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): hashlib.sha256(path.read_bytes()).digest() for path in files}
