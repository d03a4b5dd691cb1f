"""The manual, offline."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from amr_desktop import __version__
from amr_desktop.gui import theme
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import column, row
from amr_desktop.gui.widgets.table import Table
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage.files import bundled


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Help"))
        self.resize(1080, 660)
        titles = {
            path.name: path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
            for path in bundled("docs").glob("*.md")
        }
        self.contents = Table[str]([tr("Contents")], lambda name: [titles[name]])
        self.contents.fill(sorted(titles, key=titles.__getitem__))
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.setFixedWidth(270)
        self.contents.chosen_changed.connect(self._turn)
        self.text = QTextBrowser(openLinks=False)
        self.text.document().setDocumentMargin(theme.MARGIN)
        self.text.anchorClicked.connect(self._follow)
        version = Label(f"AMR Desktop {__version__}", "small")
        side = column((self.contents, 1), row((version, 1), Button(tr("Close"), self.close)))
        self.setLayout(row(side, (self.text, 1), gap=theme.GAP, margin=theme.MARGIN))

    def show_page(self, name: str) -> None:
        self.contents.choose(name)
        self.show()
        self.raise_()
        self.activateWindow()
        self.text.setFocus(Qt.FocusReason.OtherFocusReason)

    def _follow(self, link: QUrl) -> None:
        if link.isRelative():  # a station has no business opening a browser
            self.contents.choose(link.fileName())

    def _turn(self) -> None:
        for name in self.contents.chosen:
            page = QUrl.fromLocalFile(bundled("docs", name))
            self.text.setSource(page, QTextDocument.ResourceType.MarkdownResource)
            self._loosen()

    def _loosen(self) -> None:
        """Qt sets Markdown tightly, and takes no style sheet for it."""
        document = self.text.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            cursor, style = QTextCursor(block), block.blockFormat()
            style.setLineHeight(3, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
            if not (cursor.currentTable() or style.nonBreakableLines()):
                style.setTopMargin(22 if style.headingLevel() > 1 else 8)
                style.setBottomMargin(8)
            cursor.setBlockFormat(style)
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                rules = table.format()
                rules.setCellPadding(6)
                rules.setCellSpacing(0)
                rules.setTopMargin(theme.GAP)
                rules.setBorderCollapse(True)
                rules.setBorder(1)
                rules.setBorderStyle(rules.BorderStyle.BorderStyle_Solid)
                rules.setBorderBrush(QColor(theme.LINE))
                table.setFormat(rules)
