"""`python -m benchmarks.window_start empty|ours` opens a window, and dies once it is up."""

import os
import sys


def empty() -> None:
    import pyqtgraph as pg

    app = pg.mkQApp()
    plot = pg.PlotWidget()
    plot.resize(1366, 768)
    plot.show()
    pg.QtCore.QTimer.singleShot(0, lambda: (plot.repaint(), os._exit(0)))
    app.exec()


def ours() -> None:
    """Up means painted, with the model loaded and sound arriving."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from amr_desktop.cli import main

    app = QApplication([])

    def look() -> None:
        for window in app.topLevelWidgets():
            monitor = window.context.monitor if hasattr(window, "context") else None
            if (
                monitor
                and monitor.snapshot.hearing
                and monitor.recogniser
                and app.thread().loopLevel()
            ):
                window.repaint()
                os._exit(0)

    timer = QTimer(interval=5, timeout=look)
    timer.start()
    del sys.argv[1:]
    main()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
