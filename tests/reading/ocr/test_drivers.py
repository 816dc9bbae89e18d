import shutil
import sys
import tempfile
from dataclasses import replace

import numpy as np
import pytest

from lexdesk.core.errors import UnreadableError
from lexdesk.core.options import OcrDriver, ReadOptions
from lexdesk.reading import read
from lexdesk.reading.ocr import tesseract
from tests.support.pages import TEXT, read_drawn
from tests.support.scans import CLEAN, scan_of, slip


@pytest.fixture(scope="module")
def scan():
    return scan_of(slip(), replace(CLEAN, turn=90)).parent.tobytes()


@pytest.fixture
def temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("driver", OcrDriver)
def test_each_driver_reads_a_scan_and_leaves_nothing_behind(driver, scan, temporary_folder, capfd):
    if driver is OcrDriver.PYTESSERACT and not shutil.which("tesseract"):
        pytest.skip("Tesseract is not installed")
    if driver is OcrDriver.TESSEROCR and sys.platform == "darwin":  # elsewhere the dev extra has it
        pytest.importorskip("tesserocr")
    captures = set(temporary_folder.iterdir())  # pytest's own, which have names on Windows
    document = read(scan, "scan.pdf", ReadOptions(driver))
    assert document.text == TEXT
    assert np.abs(document.words["x0"] - read_drawn(slip()).words["x0"]).max() < 8
    assert set(temporary_folder.iterdir()) == captures
    of_wine = {("", "Failed to create DXGI factory.\n")} if sys.platform == "win32" else set()  # for want of a GPU
    assert capfd.readouterr() in {("", ""), *of_wine}


def test_a_missing_tesserocr_is_named_with_the_remedy(scan, monkeypatch):
    monkeypatch.setitem(sys.modules, "tesserocr", None)
    tesseract._engine.cache_clear()
    with pytest.raises(UnreadableError, match=r"tesserocr is not installed.*built-in"):
        read(scan, "scan.pdf", ReadOptions(OcrDriver.TESSEROCR))


def test_a_missing_tesseract_is_named_with_the_remedy(scan, temporary_folder, monkeypatch):
    monkeypatch.setenv("PATH", str(temporary_folder))
    with pytest.raises(UnreadableError, match=r"Tesseract is not installed.*built-in"):
        read(scan, "scan.pdf", ReadOptions(OcrDriver.PYTESSERACT))
    assert not list(temporary_folder.iterdir())
