"""WAV files whose recorder died before it wrote their length."""

import io
import struct
from pathlib import Path
from typing import Any

_TAGS = (b"ID3", b"id3", b"TAG", b"APE", b"LIS")  # appended by taggers that leave the header alone
_PADDING = 4096  # some recorders fill their last disk block
_MAX_CHUNKS = 100


class OpenEnded(io.FileIO):
    """The file as if its header said that the sound runs to the end. The file is not changed."""

    def __init__(self, path: Path, length_at: int) -> None:
        super().__init__(path)
        self._length_at = length_at

    def readinto(self, buffer: Any) -> int:
        start = self.tell()
        count = super().readinto(buffer) or 0
        for place in range(max(start, self._length_at), min(start + count, self._length_at + 4)):
            memoryview(buffer)[place - start] = 0xFF
        return count


def stale_length_at(path: Path) -> int | None:
    """Where the length of the sound is written, if more sound follows than it says."""
    size = path.stat().st_size
    with path.open("rb") as file:
        header = file.read(12)
        if header[:4] + header[8:] != b"RIFFWAVE":
            return None
        declared_end = 8 + int.from_bytes(header[4:8], "little")
        for _ in range(_MAX_CHUNKS):
            if len(chunk := file.read(8)) < 8:
                break
            kind, length = struct.unpack("<4sI", chunk)
            length_at = file.tell() - 4
            end = file.seek(length + length % 2, io.SEEK_CUR)
            if kind == b"data":
                last = length == 0 or (declared_end <= end and size - end > _PADDING)
                return length_at if last and file.read(3) not in _TAGS else None
    return None
