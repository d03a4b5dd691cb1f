"""A PDF as a run of blocks, each of HTML or painted, which flow down A4 pages."""

import html
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout as Layout
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QGuiApplication,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from amr_desktop import __version__
from amr_desktop.core.errors import AmrError
from amr_desktop.reports.ink import GRID, INK, MUTED, PURPLE, font, write
from amr_desktop.reports.words import moment, visible, zone
from amr_desktop.storage.database import now
from amr_desktop.storage.files import write_bytes

_DPI = 96  # so that a pixel is the size that it is on a screen
_BODY = QRectF(56, 52, 682, 1005)  # on a page of 794 x 1123
_TEXT_PX = 11
_LEAST_SCALE = 0.6  # beyond which a second page is better than smaller print
_MOST_CHARACTERS = 1500  # of a text, so that no block outgrows a page
_STYLE = f"th {{ color: {MUTED}; font-weight: normal; text-align: left }}"


@dataclass(frozen=True, slots=True)
class Block:
    height: float
    paint: Callable[[QPainter, QRectF], object]
    keep: float = 0  # the room that must be left below it, as for a heading's first lines


def start_without_window() -> None:
    """Qt needs an application for its fonts. Raises if there are none, which would print blank."""
    # On Windows only the native platform finds the fonts, and it needs no display.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    if QGuiApplication.instance() is None:
        QGuiApplication(["amr", "-platform", platform])
    if not QFontDatabase.families():
        raise AmrError("A PDF needs a font, and none is installed. Install fonts-dejavu-core.")


def gap(height: float) -> Block:
    return Block(height, lambda painter, area: None)


PAGE_BREAK = gap(_BODY.height())


def plain(text: str) -> str:
    """HTML that shows exactly this text."""
    cut = text[:_MOST_CHARACTERS] + "…" * (len(text) > _MOST_CHARACTERS)
    shown = " ".join(map(visible, cut.replace("\N{NARROW NO-BREAK SPACE}", " ").split("\n")))
    return f'<span style="white-space: pre-wrap">{html.escape(shown)}</span>'


def markup(text: str, *, keep: float = 0, ruled: bool = False) -> Block:
    document = QTextDocument()
    document.setDefaultFont(font(_TEXT_PX))
    document.setDefaultStyleSheet(_STYLE)
    document.setDocumentMargin(0)
    document.setUseDesignMetrics(True)
    document.setHtml(text)
    document.setTextWidth(_BODY.width())

    def paint(painter: QPainter, area: QRectF) -> None:
        if ruled:
            painter.fillRect(QRectF(area.left(), area.bottom(), area.width(), 0.6), QColor(GRID))
        context = Layout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(INK))  # even on a dark desktop
        painter.translate(area.topLeft())
        document.documentLayout().draw(painter, context)

    return Block(document.size().height(), paint, keep)


def heading(text: str, pixels: int = 14) -> Iterator[Block]:
    yield gap(14)
    yield markup(f'<b style="font-size: {pixels}px">{plain(text)}</b>', keep=60)
    yield gap(5)


def note(text: str) -> Block:
    return markup(f'<p style="color: {MUTED}; font-size: 10px">{plain(text)}</p>')


def banner(content: str, ground: str, colour: str = INK) -> Block:
    cell = f'<td bgcolor="{ground}" align="center" style="color: {colour}">{content}</td>'
    return markup(f'<table width="100%" cellpadding="8" cellspacing="0"><tr>{cell}</tr></table>')


def cells(widths: Sequence[int], contents: Sequence[str], tag: str = "td") -> Block:
    """One row of a table, as a block of its own, so that no page ends inside a row."""
    row = "".join(
        f'<{tag} width="{width}%">{content}</{tag}>'
        for width, content in zip(widths, contents, strict=True)
    )
    table = f'<table width="100%" cellpadding="3" cellspacing="0"><tr>{row}</tr></table>'
    return markup(table, ruled=True)


def facts(pairs: dict[str, str]) -> Iterator[Block]:
    for name, value in pairs.items():
        yield cells((22, 78), (f'<span style="color: {MUTED}">{name}</span>', plain(value)))


def write_pdf(
    path: Path, title: str, blocks: Sequence[Block], *, mark: str = "", one_page: bool = False
) -> None:
    """The `mark` heads every page. `one_page` shrinks the print to fit, while it stays legible."""
    needed = sum(block.height for block in blocks) + 1
    scale = min(1, _BODY.height() / needed) if one_page else 1
    scale = scale if scale >= _LEAST_SCALE else 1
    pages = _pages(blocks, _BODY.height() / scale)
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(title)
    writer.setCreator(f"AMR Desktop {__version__}")
    writer.setResolution(_DPI)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            _paint_margins(painter, title, mark, f"Page {number} of {len(pages)}")
            for top, block in page:
                painter.save()
                painter.translate(_BODY.center().x(), _BODY.top())
                painter.scale(scale, scale)
                block.paint(painter, QRectF(-_BODY.width() / 2, top, _BODY.width(), block.height))
                painter.restore()
    write_bytes(path, bytes(content.data().data()))


def _pages(blocks: Sequence[Block], height: float) -> list[list[tuple[float, Block]]]:
    pages: list[list[tuple[float, Block]]] = []
    top = height
    for block in blocks:
        if block is PAGE_BREAK:
            top = height
            continue
        if top + block.height + block.keep >= height:
            pages.append([])
            top = 0
        pages[-1].append((top, block))
        top += block.height
    return pages


def _paint_margins(painter: QPainter, title: str, mark: str, page: str) -> None:
    align, time = Qt.AlignmentFlag, now()
    if mark:
        painter.setFont(font(15))
        head = QRectF(_BODY.left(), _BODY.top() - 28, _BODY.width(), 30)
        painter.fillRect(head, QColor(PURPLE))
        write(painter, head, mark, align.AlignHCenter, "white", bold=True)
    painter.setFont(font(9))
    foot = QRectF(_BODY.left(), _BODY.bottom() + 14, _BODY.width(), 16)
    made = f"AMR Desktop {__version__} · {moment(time)} {zone(time)} · {page}"
    foot.setRight(foot.right() - write(painter, foot, made, align.AlignRight) - 16)
    write(painter, foot, title, align.AlignLeft)
    painter.setFont(font(_TEXT_PX))
