"""Every released version's library opens with all that was entered in it. `keep_library` makes them."""

import lzma
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from lexdesk import __version__
from lexdesk.core.answer import Status
from lexdesk.core.errors import LibraryError
from lexdesk.core.records import FileState, Verdict
from lexdesk.library import Library
from tests.faults.keep_library import ASSIGNMENT, DELIVERY, FOLDER, KEPT
from tests.support.importing import pdf, states, write


@pytest.fixture(params=sorted(KEPT.iterdir()), ids=lambda kept: kept.name)
def kept(request, tmp_path, pool, monkeypatch):
    monkeypatch.setattr("lexdesk.library.base.Pool", lambda: pool)
    pool.reset()
    (path := tmp_path / "kept.lexdesk").write_bytes(lzma.decompress(request.param.read_bytes()))
    with Library(path) as library:
        yield library


def test_this_version_has_one():
    assert (KEPT / f"{__version__}.lexdesk.xz").exists()


def test_its_files_texts_and_answers_are_there(kept):
    assert list(states(kept.contracts()).items()) == [
        ("nda", FileState.ANALYSED),
        ("supply", FileState.ANALYSED),
        ("supply copy", FileState.DUPLICATE),
        ("side letter", FileState.PARTIAL),
        ("broken", FileState.FAILED),
        ("lease", FileState.WAITING),
    ]
    analysis = kept.analysis(1)
    law = analysis.answers["governing_law"]
    assert (law.values, analysis.cite(law.evidence[0].spans)) == (("California",), "§ 5, p. 1")
    assert analysis.document.boxes_of(law.evidence[0].spans)[0].page == 1
    assert kept.search("warehouse law:california").contract_ids == [1]
    assert "warehouse" in kept.hits("warehouse", 1)[0].snippet
    assert kept.search("Must the information be kept secret?").contract_ids[0] == 1


def test_all_that_people_entered_is_there(kept):
    cells = kept.cells(2)
    assert (cells["anti_assignment"].verdict, kept.quotation(2, "anti_assignment")) == (Verdict.CONFIRMED, ASSIGNMENT)
    assert (cells["insurance"].verdict, cells["insurance"].note) == (Verdict.ABSENT, "Ask Pat")
    assert cells["expiration_date"].values == ("2028-03-02",)
    assert kept.teaching.examples("delivery") == (DELIVERY,)
    assert 4 in kept.families.of(2).ids
    assert kept.renewals.of(1, date(2027, 1, 1)).decision.day == date(2026, 9, 1)
    assert kept.companies.own() == ("Tidewater Freight LLC",)
    assert kept.saved_searches() == {"Assignable": "-has:anti_assignment"}
    assert kept.watched.folders() == [FOLDER]
    assert len(kept.history(2)) == 4


def test_work_goes_on_in_it(kept, tmp_path):
    kept.undo()
    assert kept.cells(2)["expiration_date"].values == ("2028-03-01",)
    write(tmp_path / "given", new=pdf("bolts"))
    (new,) = kept.add([tmp_path / "given"])
    assert kept.cells(new.id)["delivery"].status in (Status.FOUND, Status.POSSIBLE)
    kept.remove([1])
    assert kept.search("warehouse").contract_ids == []
    kept.export(tmp_path / "all.jsonl")
    assert len((tmp_path / "all.jsonl").read_text("utf-8").splitlines()) == 6


def test_an_earlier_version_s_contracts_are_to_be_read_again(kept, request):
    if request.node.callspec.params["kept"].name.startswith("0.1.0"):
        assert kept.outdated() == [1, 2, 3, 4]
        assert "could miss text" in kept.resume([1])[0].message


def test_a_taught_field_makes_way_for_a_new_built_in_one(tmp_path):
    (path := tmp_path / "kept.lexdesk").write_bytes(lzma.decompress((KEPT / "0.1.0.lexdesk.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE taught_fields SET id = 'auto_renewal'")
        for table in ("answers", "grounds"):
            db.execute(f"UPDATE {table} SET field_id = 'auto_renewal' WHERE field_id = 'delivery'")
    with Library(path) as library:
        assert library.teaching.examples("my_auto_renewal") == (DELIVERY,)
        assert library.column("my_auto_renewal")[2].status.is_present


def test_one_that_is_read_only_opens_and_is_left_alone(tmp_path, monkeypatch):
    (path := tmp_path / "kept.lexdesk").write_bytes(whole := lzma.decompress((KEPT / "0.1.0.lexdesk.xz").read_bytes()))
    monkeypatch.setattr("os.access", lambda place, _mode: place != path)
    with Library(path) as library:
        assert library.cells(2)["insurance"].note == "Ask Pat"
        with pytest.raises(LibraryError, match="read-only"):
            library.undo()
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], whole)
