"""The errors that a user can cause, and the way to stop long work."""

from collections.abc import Callable


class AmrError(Exception):
    """Its message says what happened, to what, and what to do next."""


class SoundError(AmrError):
    """A sound cannot be used. The cause is a predicate, so that any caller can name the sound."""

    def __init__(self, cause: str, name: str | None = None) -> None:
        super().__init__(cause, name)
        self.cause = cause
        self.name = name

    def __str__(self) -> str:
        return f'"{self.name}" {self.cause}' if self.name else f"The sound {self.cause}"

    def named(self, name: str) -> "SoundError":
        return SoundError(self.cause, self.name or name)


class Cancelled(AmrError):
    """Raised by a `Progress` to stop the work that called it."""


Progress = Callable[[float], None]
"""Told the fraction done, from 0 to 1. May raise `Cancelled`."""


def no_progress(fraction: float) -> None:
    """The `Progress` of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of one stage of a longer job."""
    return lambda fraction: progress(start + fraction * (end - start))
