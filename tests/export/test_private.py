import zipfile

import pymupdf
import pytest

from lexdesk.library import Library
from tests.support.contracts import SUBSCRIPTION, contract_pdf

NOTE, FOLDER = "Zugzwang", "Troublesome"


@pytest.fixture(scope="module")
def noted(tmp_path_factory):
    folder = tmp_path_factory.mktemp(FOLDER)
    (folder / "subscription.pdf").write_bytes(contract_pdf(SUBSCRIPTION))
    (folder / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    with Library(folder / "test.lexdesk") as library:
        library.add([folder / "subscription.pdf"])
        library.add([folder / "broken.pdf"])
        library.set_note(1, "governing_law", NOTE)
        yield library


def all_text(path):
    if path.suffix == ".pdf":
        return " ".join(note.info["content"] for page in pymupdf.open(path) for note in page.annots())
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as parts:
            return str([parts.read(name) for name in parts.namelist()])
    return path.read_text("utf-8")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".docx", ".pdf", ".ics"])
def test_notes_and_paths_leave_only_when_asked_for(noted, tmp_path, suffix):
    out = tmp_path / f"out{suffix}"
    for notes, paths in [(False, False), (True, False), (False, True)]:
        asked = {name: True for name, wanted in (("notes", notes), ("paths", paths)) if wanted}
        noted.export(out, ids=[1] if suffix == ".pdf" else None, **asked)
        text = all_text(out)
        assert (NOTE in text) == (notes and suffix != ".ics")
        assert (FOLDER in text) == (paths and suffix in (".csv", ".xlsx", ".jsonl"))
