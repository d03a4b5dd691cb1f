"""Line icons, each a path on a square of 24. They need no font, and take any colour."""

from PySide6.QtGui import QIcon, QPixmap

from amr_desktop.gui import theme

_RING = "M12 3a9 9 0 1 0 .01 0z"
_LOCK = "M5 11h14v10H5zM12 15v2"
_PATHS = {
    "station": _RING + "M8 12.5l3 3 5-6.5",
    "listen": "M4 10v4M8 6v12M12 3v18M16 8v8M20 11v2",
    "microphone": "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
    "products": "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
    "history": _RING + "M12 7v5l3.5 2",
    "reports": "M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6",
    "line": "M9 3h6v5H9zM3 16h6v5H3zM15 16h6v5h-6zM12 8v4M6 16v-4h12v4",
    "settings": "M4 6h16M4 12h16M4 18h16M9 3.5v5M16 9.5v5M8 15.5v5",
    "help": _RING + "M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1.1-1.5 2M12 16.8v.1",
    "info": _RING + "M12 11v5M12 7.7v.1",
    "warning": "M12 4l9.5 16h-19zM12 10v4M12 17v.1",
    "record": "M12 6a6 6 0 1 0 .01 0zM12 9a3 3 0 1 0 .01 0zM12 11a1 1 0 1 0 .01 0z",
    "play": "M7 4.5v15L19 12z",
    "stop": "M6 6h12v12H6z",
    "trim": "M7 3v14h14M3 7h14v14",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "undo": "M8 4L4 8l4 4M4 8h10a6 6 0 0 1 0 12H9",
    "folder": "M3 5h6l2 3h10v11H3z",
    "file": "M6 3h8l5 5v13H6zM14 3v5h5",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
    "import": "M12 3v12M7.5 10.5L12 15l4.5-4.5M4 16v4h16v-4",
    "export": "M12 15V3M7.5 7.5L12 3l4.5 4.5M4 16v4h16v-4",
    "add": "M12 5v14M5 12h14",
    "close": "M6 6l12 12M18 6L6 18",
    "tick": "M4.5 13l5 5 10-12",
    "back": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "locked": _LOCK + "M8 11V7a4 4 0 0 1 8 0v4",
    "unlocked": _LOCK + "M8 11V7a4 4 0 0 1 7.8-1.2",
}
_PIXELS = 96  # sharp at 24 pixels on a screen scaled four times


def icon(name: str, colour: str = theme.INK) -> QIcon:
    picture = QPixmap()
    picture.loadFromData(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_PIXELS}" height="{_PIXELS}" '
        f'viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none" stroke="{colour}" '
        'stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
    )
    return QIcon(picture)


def swatch(label: str | None) -> QIcon:
    """A square of a class's colour."""
    picture = QPixmap(_PIXELS, _PIXELS)
    picture.fill(theme.class_colour(label))
    return untinted(picture)


def untinted(picture: QPixmap) -> QIcon:
    """Qt would give a chosen row's icon another colour."""
    result = QIcon(picture)
    result.addPixmap(picture, QIcon.Mode.Selected)
    return result
