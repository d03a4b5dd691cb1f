"""What commands print. Results go to standard output, and all else to standard error."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from amr_desktop.core.errors import Progress, no_progress


class Exit(IntEnum):
    """The exit status. Of a batch's outcomes, the largest wins."""

    DONE = 0
    FAILED = 1
    COULD_NOT_RUN = 2
    INVALID = 3


def complain(message: object) -> None:
    print(message, file=sys.stderr)


def print_json(**fields: object) -> None:
    print(json.dumps(fields, allow_nan=False), flush=True)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return
    import rich.console
    import rich.progress

    with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=1)
        yield lambda fraction: bar.update(task, completed=fraction)
