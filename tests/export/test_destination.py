import errno

import pytest

from lexdesk.core.errors import ExportError
from lexdesk.library import Library
from tests.support.libraries import analysis_of, library_with


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".docx"])
def test_a_failed_export_leaves_the_earlier_file_and_nothing_else(library, tmp_path, suffix):
    def fill_the_disk(done, total):
        if done == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    out = tmp_path / "exports" / f"out{suffix}"
    out.parent.mkdir()
    out.write_text("earlier")
    with pytest.raises(ExportError, match="No space left"):
        library.export(out, on_progress=fill_the_disk)
    assert (list(out.parent.iterdir()), out.read_text()) == ([out], "earlier")
    library.export(out)
    assert list(out.parent.iterdir()) == [out]
    assert out.read_bytes() != b"earlier"


def test_a_contract_is_never_replaced(tmp_path):
    for name in ("read.docx", "failed.docx"):
        (tmp_path / name).write_text(name)
    with library_with(tmp_path, {"read.docx": analysis_of(["Terms."]), "failed.docx": "Damaged."}) as library:
        (tmp_path / "read.docx").rename(tmp_path / "moved.docx")
        for name in ("moved.docx", "failed.docx", f"../{tmp_path.name}/failed.docx"):
            with pytest.raises(ExportError, match="one of your contracts"):
                library.export(tmp_path / name)
    assert (tmp_path / "moved.docx").read_text() == "read.docx"


def test_the_library_is_never_replaced(tmp_path):
    with Library(tmp_path / "matter.csv") as library, pytest.raises(ExportError, match="library itself"):
        library.export(library.path)


@pytest.mark.parametrize(
    ("name", "choices", "cause"),
    [
        ("out.txt", {}, "must end in"),
        ("missing/out.csv", {}, "no folder"),
        ("out.csv", {"field_ids": ["law"]}, "Try governing_law"),
        ("out.csv", {"ids": [99]}, "no longer in the library"),
    ],
)
def test_refusals_name_the_cause(library, tmp_path, name, choices, cause):
    with pytest.raises(ExportError, match=cause):
        library.export(tmp_path / name, **choices)
    assert not (tmp_path / name).exists()
