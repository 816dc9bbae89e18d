"""Drawing pages, from the original or without it."""

import threading

import pymupdf
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from lexdesk.core.analysis import Analysis
from lexdesk.core.options import ReadOptions
from lexdesk.gui.reader import page_images
from lexdesk.gui.reader.page_strip import Fit
from lexdesk.jobs import tasks
from lexdesk.library import PageRenderer
from lexdesk.reading import read
from lexdesk.sections import outline
from tests.support import faults
from tests.support.contracts import contract_pdf, scanned
from tests.support.libraries import library_with, span_of
from tests.support.reviewing import TERM, drag_over, library_of, press, supply_agreement, type_in, wait_for_pages


@pytest.fixture
def renderer():
    """The library's own."""


def shows_the_original(qtbot, reader):
    reader.pages.set_zoom(Fit.WIDTH)
    wait_for_pages(qtbot, reader)
    layout = reader.pages.page_layout
    square = layout.page_rect(1).topLeft() + QPointF(30, 60) * layout.scale - reader.pages.offset
    return reader.pages.viewport().grab().toImage().pixelColor(square.toPoint()).name() == "#000000"


def has_ink(reader, words):
    rect = reader.pages.rect_of([span_of(reader.analysis.document, words)]).translated(-reader.pages.offset)
    image = reader.pages.viewport().grab(rect.toRect()).toImage()
    return any(image.pixelColor(x, image.height() // 2).lightness() < 110 for x in range(image.width()))


class TestLongContract:
    @pytest.fixture
    def library(self, tmp_path):
        return library_of(tmp_path, {"Long.pdf": supply_agreement(pages=30)})

    def test_only_pages_near_the_view_are_drawn_off_the_gui_thread_within_a_bound(self, reader, qtbot, monkeypatch):
        drawn, render = {}, PageRenderer.render

        def record(renderer, page, scale):
            drawn[page.number] = threading.current_thread()
            return render(renderer, page, scale)

        monkeypatch.setattr(PageRenderer, "render", record)
        monkeypatch.setattr(page_images, "CACHE_BYTES", 12 * 2**20)
        assert shows_the_original(qtbot, reader)
        for page in (15, 30):
            reader.pages.go_to_page(page)
            wait_for_pages(qtbot, reader)
        assert {15, 30} <= drawn.keys() <= {1, 2, 13, 14, 15, 16, 28, 29, 30}
        assert threading.main_thread() not in drawn.values()
        assert reader.pages.images.bytes_kept <= page_images.CACHE_BYTES

        monkeypatch.setattr(reader.pages, "devicePixelRatioF", lambda: 2.0)
        wait_for_pages(qtbot, reader)
        assert reader.pages.images.image(30).width() == pytest.approx(
            2 * reader.pages.page_layout.page_rect(30).width(), abs=1
        )


class TestDamagedOriginal:
    def test_a_page_that_crashes_the_renderer_shows_its_words_and_the_others_are_drawn(
        self, reader, qtbot, monkeypatch
    ):
        wait_for_pages(qtbot, reader)
        with monkeypatch.context() as patch:
            patch.setattr(tasks, "render", faults.crash)
            reader.pages.set_zoom(2.0)
            wait_for_pages(qtbot, reader)
        assert "crashed" in reader.pane.original_notice.message.text()
        assert has_ink(reader, TERM)
        reader.open(1, field_id="governing_law")
        press("C")
        wait_for_pages(qtbot, reader)
        assert reader.card.status.text() == "Confirmed"
        assert reader.pages.images.image(3).pixelColor(80, 160).name() == "#000000"


class TestSlowOriginal:
    @pytest.fixture
    def renderer(self, library, monkeypatch):
        release = threading.Event()
        monkeypatch.setattr(PageRenderer, "render", lambda *_: release.wait())
        yield
        release.set()

    def test_its_words_stand_in_and_the_reader_can_still_be_used_and_closed(self, reader, qtbot):
        qtbot.waitUntil(lambda: has_ink(reader, TERM), timeout=60_000)
        press("C")
        assert len(reader.library.history()) == 1
        assert not reader.pages.images.is_idle


class TestMovedOriginal:
    @pytest.fixture
    def library(self, library, tmp_path):
        (tmp_path / "Supply.pdf").rename(tmp_path / "Moved.pdf")
        return library

    def test_its_words_and_answers_show_until_it_is_relinked(self, reader, qtbot, tmp_path):
        notice = reader.pane.original_notice
        assert not shows_the_original(qtbot, reader)
        assert notice.isVisible()
        assert has_ink(reader, TERM)
        assert reader.answers.rows

        (tmp_path / "Other.pdf").write_bytes(contract_pdf(["Another contract"]))
        reader.pane.relink(tmp_path / "Other.pdf")
        refusal = reader.findChild(QMessageBox)
        assert "not the same file" in refusal.text()
        refusal.close()

        notice.locate.click()
        dialog = reader.findChild(QFileDialog)
        dialog.selectFile(str(tmp_path / "Moved.pdf"))
        with qtbot.waitSignal(reader.changed):
            dialog.accept()
        assert shows_the_original(qtbot, reader)
        assert not notice.isVisible()
        assert reader.title.text() == "Moved"


class TestChangedOriginal:
    @pytest.fixture
    def library(self, library, tmp_path):
        (tmp_path / "Supply.pdf").write_bytes(contract_pdf(["A later draft"]))
        return library

    def test_old_highlights_are_not_drawn_on_new_pages(self, reader, qtbot):
        wait_for_pages(qtbot, reader)
        assert "has changed" in reader.pane.original_notice.message.text()
        assert has_ink(reader, TERM)


class TestLockedOriginal:
    @pytest.fixture
    def library(self, tmp_path):
        locking = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": "cane", "owner_pw": "other"}
        return library_of(tmp_path, {"Locked.pdf": supply_agreement()}, **locking)

    def test_it_asks_for_its_password_until_it_is_right(self, reader, qtbot):
        notice = reader.pane.original_notice
        for password in ("wrong", "cane"):
            assert not shows_the_original(qtbot, reader)
            assert notice.password.isVisible()
            notice.password.setFocus()
            type_in(f"{password}\r")
        assert shows_the_original(qtbot, reader)
        assert not notice.isVisible()
        assert reader.library.history() == []


class TestScan:
    @pytest.fixture
    def library(self, tmp_path):
        content = scanned(contract_pdf(["SERVICES AGREEMENT", "The Supplier shall keep all records for six years."]))
        (tmp_path / "Scan.pdf").write_bytes(content)
        document = read(content, "Scan.pdf", ReadOptions())
        return library_with(tmp_path, {"Scan.pdf": Analysis(document, outline(document), {})})

    def test_its_words_lie_on_the_ink_and_can_be_copied(self, reader, qtbot):
        wait_for_pages(qtbot, reader)
        assert has_ink(reader, "records")
        drag_over(reader, "keep", "records")
        press("Ctrl+C")
        assert QApplication.clipboard().text() == "“keep all records” (Scan, p. 1)"
        assert reader.subtitle.text() == "1 page · scanned"
