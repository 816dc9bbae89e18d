import shutil
import zipfile
from pathlib import Path

import pytest

from lexdesk.core.errors import LexDeskError
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import FileState
from lexdesk.core.source import Source
from lexdesk.library import Library, unpack
from lexdesk.sharing.layout import places
from tests.support.importing import pdf, states, text_of, write


def everything_in(packed):
    with zipfile.ZipFile(packed) as archive:
        return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


def test_a_matter_opens_anywhere_and_merges_back(library, room, tmp_path):
    write(room / "2021", a=pdf("bolts"), gone=pdf("rivets"))
    write(room / "2022", a=pdf("nuts"))
    with zipfile.ZipFile(room / "late.zip", "w") as archive:
        archive.writestr("in/b.pdf", pdf("washers"))
        archive.writestr("zqxwvk.pdf", pdf("secrets"))
    library.watched.add(room)
    ids = {str(one.source).removeprefix(f"{room}").replace("\\", "/"): one.id for one in library.add([room])}
    library.remove([ids["/late.zip/zqxwvk.pdf"]])
    library.set_note(ids["/2022/a.pdf"], "insurance", "Ask Pat")
    (room / "2021" / "gone.pdf").unlink()
    packed = library.pack(tmp_path / "Falcon.zip")
    assert [line.split(":")[0] for line in packed.left_out] == ["gone.pdf"]
    inside = everything_in(tmp_path / "Falcon.zip")
    assert tmp_path.name.encode() not in inside and b"zqxwvk" not in inside

    path = unpack(tmp_path / "Falcon.zip", tmp_path / "elsewhere")
    Library(path).close()
    path = Path(shutil.move(path.parent, tmp_path / "moved again"), path.name)
    with Library(path) as copy:
        present = [one.source.path for one in copy.contracts() if copy.original_is_present(one.id)]
        assert [one.relative_to(path.parent / "Originals").as_posix() for one in present] == [
            "2021/a.pdf",
            "2022/a.pdf",
            "late/in/b.pdf",
        ]
        assert len(copy.add([path.parent / "Originals"])) == 3 and len(copy.contracts()) == 4
        assert copy.cells(ids["/2022/a.pdf"])["insurance"].note == "Ask Pat"
        assert "rivets" in text_of(copy, ids["/2021/gone.pdf"]) and copy.watched.folders() == []
        copy.mark_absent([ids["/late.zip/in/b.pdf"]], "insurance")
        copy.pack(tmp_path / "back.zip")
    assert library.merge(tmp_path / "back.zip").changed == [ids["/late.zip/in/b.pdf"]]
    for wrong in (room / "late.zip", tmp_path / "matter.pdf"):
        with pytest.raises(LexDeskError):
            library.pack(wrong)


@pytest.mark.parametrize("is_present", [True, False])
def test_the_text_of_a_locked_pdf_goes_in_only_when_ticked(library, room, tmp_path, is_present):
    write(room, open=pdf("bolts"), locked=pdf("zqxwvk", password="sesame"))
    locked, _ = library.add([room])
    library.reanalyse([locked.id], options=ReadOptions(password="sesame"))
    library.correct(locked.id, "document_name", ["The zqxwvk order"])
    library.teaching.teach("Delivery", [text_of(library, locked.id), "The Seller shall ship the goods promptly."])
    library.columns.set([locked.id], library.columns.add("Owner").id, "Pat")
    if not is_present:
        locked.source.path.unlink()
    assert len(library.pack(tmp_path / "plain.zip").without_text) == 1
    assert b"qxwvk" not in everything_in(tmp_path / "plain.zip")
    with Library(unpack(tmp_path / "plain.zip", tmp_path)) as copy:
        assert states(copy.contracts()) == {"locked": FileState.LOCKED, "open": FileState.ANALYSED}
        assert copy.search("owner:pat").contract_ids == [locked.id]
    assert library.merge(tmp_path / "plain.zip").changed == []
    library.pack(tmp_path / "whole.zip", locked_text=True)
    with Library(unpack(tmp_path / "whole.zip", tmp_path)) as copy:
        assert "zqxwvk" in text_of(copy, locked.id)


def test_places_suit_every_system_and_name_nobody():
    paths = ["home/pat/Deals/Falcon/a?.pdf", "home/pat/Deals/Falcon/A*.pdf", "mnt/legal/share/2021/Q: what?.pdf"]
    assert list(places(Source(Path(Path.home().anchor, path)) for path in paths).values()) == [
        "Originals/Falcon/a_.pdf",
        "Originals/Falcon/A_ (2).pdf",
        "Originals/2021/Q_ what_.pdf",
    ]
