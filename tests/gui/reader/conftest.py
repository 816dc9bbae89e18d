import pytest

from lexdesk.gui.reader import ReaderView
from tests.support.reviewing import BlankPages, library_of, shown, supply_agreement


@pytest.fixture
def library(tmp_path):
    return library_of(tmp_path, {"Supply.pdf": supply_agreement()})


@pytest.fixture
def renderer(library, monkeypatch):
    monkeypatch.setattr(library, "page_renderer", lambda *_: BlankPages())


@pytest.fixture
def reader(qtbot, library, renderer):
    view = ReaderView(library)
    view.open(1)
    yield from shown(qtbot, view)
