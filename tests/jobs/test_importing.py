import os
import sys
import zipfile
from dataclasses import replace

import pytest

from lexdesk.core.errors import MissingPathError
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import FileState, Verdict
from lexdesk.jobs.backlog import Stage
from lexdesk.library import ImportControl
from lexdesk.store import files, removed_members
from tests.support.importing import pdf, states, text_of, write

ANALYSED, DUPLICATE, FAILED = FileState.ANALYSED, FileState.DUPLICATE, FileState.FAILED


def pack(path, **members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(f"{name}.pdf", content)


def test_every_file_is_accounted_for_and_identical_ones_are_analysed_once(library, room, pool):
    write(room, a=pdf("bolts"), b=pdf("bolts"), empty=b"", junk=b"\x00\x01" * 99, locked=pdf("nuts", password="sesame"))
    reports = []
    added = library.add([room], on_progress=lambda p: reports.append((p, library.contracts(p.changed))))
    assert states(added) == {"a": ANALYSED, "b": DUPLICATE, "empty": FAILED, "junk": FAILED, "locked": FileState.LOCKED}
    assert all(contract.message for contract in added[2:])
    assert added[1].duplicate_of == added[0].id
    assert pool.stages.count(Stage.READ) == 2  # a.pdf and locked.pdf
    assert [contract.state for contract in reports[0][1]] == [FileState.WAITING] * 5
    assert {contract.id: contract for _, changed in reports for contract in changed} == {c.id: c for c in added}
    assert [(progress.done, progress.total) for progress, _ in reports] == sorted((p.done, 5) for p, _ in reports)
    assert reports[-1][0].done == 5

    pool.reset()
    assert library.add([room]) == added
    assert library.resume() == []
    assert pool.stages == [Stage.LIST] * 2  # empty.pdf and junk.pdf, which might have been placeholders


def test_a_password_opens_a_locked_file_and_is_not_stored(library, room):
    write(room, locked=pdf("nuts", password="open-sesame"))
    (locked,) = library.add([room])
    assert library.reanalyse([locked.id], options=ReadOptions(password="wrong"))[0].state is FileState.LOCKED
    assert library.reanalyse([locked.id], options=ReadOptions(password="open-sesame"))[0].state is ANALYSED
    (again,) = library.reanalyse([locked.id])
    assert again.state is ANALYSED and "earlier results are kept" in again.message
    assert "nuts" in text_of(library, locked.id)
    assert not any(b"open-sesame" in path.read_bytes() for path in room.glob("matter*"))


def test_a_moved_file_keeps_its_id_and_review_and_is_not_analysed_again(library, room, pool):
    write(room, a=pdf("bolts"))
    (before,) = library.add([room])
    library.mark_absent([before.id], "insurance")
    (room / "signed").mkdir()
    (room / "a.pdf").rename(room / "signed" / "final.pdf")
    changed = set()
    (after,) = library.add([room], on_progress=lambda progress: changed.update(progress.changed))
    assert library.contracts() == [after]
    assert (after.id, after.source.name, after.state) == (before.id, "final.pdf", ANALYSED)
    assert library.cells(after.id)["insurance"].verdict is Verdict.ABSENT
    assert pool.stages.count(Stage.READ) == 1
    assert before.id in changed


def test_reviews_follow_the_bytes_when_two_files_swap_names(library, room):
    write(room, a=pdf("bolts"), b=pdf("washers"))
    a, b = library.add([room])
    library.set_note(a.id, "insurance", "About bolts")
    write(room, a=pdf("washers"), b=pdf("bolts"))
    assert states(library.add([room])) == {"a": ANALYSED, "b": ANALYSED}
    assert [library.cells(one.id)["insurance"].note for one in (a, b)] == ["", "About bolts"]


def test_a_changed_file_is_read_again_and_a_failed_reading_loses_nothing(library, room):
    write(room, a=pdf("bolts"))
    (contract,) = library.add([room])
    library.set_note(contract.id, "insurance", "Ask Pat")
    write(room, a=pdf("washers"))
    library.add([room])
    assert "washers" in text_of(library, contract.id)
    assert library.search("bolts").contract_ids == []

    write(room, a=b"")
    (broken,) = library.add([room])
    assert broken.state is FAILED and "earlier version" in broken.message
    assert "washers" in text_of(library, contract.id)
    assert library.cells(contract.id)["insurance"].note == "Ask Pat"

    write(room, a=pdf("washers"))
    assert [replace(again, alerts=()) for again in library.add([room])] == [contract]


def test_a_file_that_vanishes_keeps_its_results_or_is_told(library, room):
    write(room, a=pdf("bolts"))
    (kept,) = library.add([room])
    write(room, b=pdf("nuts"))
    (waiting,) = library.enlist([room])
    for path in room.glob("*.pdf"):
        path.unlink()
    assert library.resume()[0].id == waiting
    assert library.contract(waiting).state is FAILED
    (again,) = library.reanalyse([kept.id])
    assert again.state is ANALYSED and "no such file" in again.message
    assert "bolts" in text_of(library, kept.id)


def test_each_member_of_an_archive_is_a_contract(library, room, pool):
    pack(room / "bundle.zip", a=pdf("bolts"), b=pdf("nuts"), empty=b"")
    first = library.add([room])
    assert states(first) == {"a": ANALYSED, "b": ANALYSED, "empty": FAILED}
    assert first[0].source.members == ("a.pdf",)

    pool.reset()
    pack(room / "bundle.zip", renamed=pdf("bolts"), c=pdf("washers"))
    second = library.add([room])
    assert states(second) == {"renamed": ANALYSED, "b": ANALYSED, "c": ANALYSED}
    assert second[0].id == first[0].id
    assert "no longer in its archive" in second[1].message
    assert pool.stages.count(Stage.READ) == 1

    (room / "bundle.zip").write_bytes(b"")
    assert set(states(library.add([room])).values()) == {FAILED}
    assert "bolts" in text_of(library, first[0].id)


def test_a_removed_member_comes_back_only_when_its_archive_is_added_again(library, room):
    pack(room / "bundle.zip", a=pdf("bolts"), b=pdf("nuts"))
    a, b = library.add([room])
    library.remove([b.id])
    assert states(library.reanalyse([a.id])) == {"a": ANALYSED}
    assert states(library.add([room / "bundle.zip"])) == {"a": ANALYSED, "b": ANALYSED}


def test_a_member_removed_under_the_first_format_stays_away_when_the_rest_is_read_again(library, room):
    pack(room / "bundle.zip", a=pdf("bolts"), b=pdf("nuts"))
    a, b = library.add([room])
    with library._store.writing() as db:  # as that version removed, and as its library is migrated
        files.remove(db, [b.id])
        removed_members.note_first_archives(db)
    for _ in range(2):
        assert states(library.reanalyse([a.id])) == {"a": ANALYSED}
    assert states(library.add([room / "bundle.zip"])) == {"a": ANALYSED, "b": ANALYSED}


def test_a_mistyped_path_is_an_error_and_no_row(library, room):
    write(room, a=pdf("bolts"))
    with pytest.raises(MissingPathError, match="Contarcts") as raised:
        library.add([room / "Contarcts", room / "a.pdf", room / "a.pdf" / "below"])
    assert library.enlist([room / "Contarcts"]) == []
    assert states(raised.value.contracts) == states(library.contracts()) == {"a": ANALYSED}


@pytest.mark.parametrize("password", [None, "sesame"])
def test_a_copy_costs_the_same_however_many_there_are(library, room, pool, monkeypatch, password):
    content, looks, reported = pdf("bolts", password=password), [], []
    write(room, **{f"copy {number}": content for number in range(40)})
    monkeypatch.setattr(os.path, "lexists", lambda path: looks.append(path) or True)
    library.add([room], on_progress=lambda progress: reported.extend(progress.changed))
    assert pool.stages.count(Stage.READ) == 1
    assert len(looks) <= 40
    assert len(reported) <= 3 * 40


def test_a_cancelled_import_resumes(library, room):
    write(room, a=pdf("bolts"), b=pdf("long washers"))
    control = ImportControl()
    added = library.add([room], control=control, on_progress=lambda progress: progress.done and control.cancel())
    assert states(added) == {"a": ANALYSED, "b": FileState.WAITING}
    assert library.unfinished() == [added[1].id]
    assert states(library.resume()) == {"b": ANALYSED}


def test_a_contract_removed_during_the_import_stays_removed(library, room):
    write(room, a=pdf("bolts"), b=pdf("long washers"))
    added = library.add([room], on_progress=lambda progress: progress.done and library.remove([2]))
    assert states(added) == {"a": ANALYSED}


def test_new_models_analyse_again_and_keep_the_review(library, room, pool, monkeypatch):
    write(room, a=pdf("bolts"))
    (contract,) = library.add([room])
    library.correct(contract.id, "renewal_term", ["two years"])
    for module in ("lexdesk.library.importing", "lexdesk.jobs.importing"):
        monkeypatch.setattr(f"{module}.model_version", lambda: "next")
    assert library.unfinished() == [contract.id]
    library.resume()
    assert pool.stages.count(Stage.READ) == 2
    assert library.unfinished() == []
    assert library.cells(contract.id)["renewal_term"].values == ("P2Y",)


@pytest.mark.parametrize("path", ["/Users/pat/a.pdf", r"Q:\Deals\a.pdf"])
def test_a_file_listed_on_another_system_is_said_to_be_missing(library, path):
    with library._store.writing() as db:
        files.add(db, path)
    (contract,) = library.resume()
    assert "no such file" in contract.message


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_folder_that_could_not_be_listed_gives_way_to_its_files(library, room):
    (room / "late").symlink_to(room / ".drive")
    (missing,) = library.add([room / "late"])
    assert missing.state is FAILED
    (room / ".drive").mkdir()
    write(room / "late", a=pdf("bolts"))
    assert states(library.reanalyse([missing.id])) == states(library.contracts()) == {"a": ANALYSED}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_name_that_is_not_unicode(library, room):
    path = room / os.fsdecode(b"caf\xe9.pdf")
    path.write_bytes(pdf("bolts"))
    (room / os.fsdecode(b"r\xe9sum\xe9")).symlink_to("gone")
    assert [(c.source.path == path, c.state) for c in library.add([room])] == [(True, ANALYSED), (False, FAILED)]
