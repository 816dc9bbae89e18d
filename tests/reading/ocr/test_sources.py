"""The commands behind the shipped network and the simulated scans."""

import sys
from itertools import groupby

import numpy as np
import pymupdf
import pytest

from lexdesk.core.onnx_models import model
from lexdesk.reading.ocr.network import ALPHABET, NETWORK
from lexdesk.reading.ocr.tesseract import TESSDATA
from tests.support.scans import slip
from training import simulate_scans


def test_the_shipped_network_is_the_one_in_the_language_data(tmp_path):
    onnx = pytest.importorskip("onnx")
    from training.convert_tesseract import alphabet, convert

    content = (TESSDATA / "eng.traineddata").read_bytes()
    assert alphabet(content) == ALPHABET.read_text(encoding="utf-8")
    onnx.save(convert(content), tmp_path / "exact.onnx")
    picture = slip().get_pixmap(dpi=162, clip=(72, 88, 200, 104), colorspace=pymupdf.csGRAY).pil_image()
    line = np.asarray(picture, np.float32)[None, None, :36] / 127.5 - 1
    exact, shipped = (model(path)(line=line) for path in (tmp_path / "exact.onnx", NETWORK))
    for chances in (exact, shipped):
        written = (code for code, _ in groupby(chances.argmax(axis=2).ravel()) if code < len(alphabet(content)))
        assert "".join(alphabet(content)[code] for code in written).startswith("1. Term. This Agreement")


def test_simulated_scans_have_no_text_and_never_replace_their_originals(tmp_path, monkeypatch):
    source = tmp_path / "in" / "deals" / "a.PDF"
    source.parent.mkdir(parents=True)
    slip().parent.save(source)
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path / "in"), str(tmp_path / "out"), "--kind", "sideways"])
    simulate_scans.main()
    [page] = pymupdf.open(tmp_path / "out" / "deals" / "a.PDF")
    assert (page.get_text(), len(page.get_images()), page.rect.width) == ("", 1, 330)
    monkeypatch.setattr(sys, "argv", ["", str(source), str(source.parent)])
    with pytest.raises(SystemExit):
        simulate_scans.main()
