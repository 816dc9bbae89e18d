import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from sqlite_utils import Migrations

from lexdesk.core.errors import LibraryError
from lexdesk.store import Store, database, drives, queries, saved_searches, schema
from tests.support.libraries import analysis_of, fill, put
from tests.support.processes import ROOT


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "matter.lexdesk"
    fill(path, {"a.pdf": analysis_of(["1. The Buyer pays on delivery."])})
    return path


@pytest.fixture
def store(path):
    with closing(Store(path)) as store:
        yield store


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def names(store):
    with store.reading() as db:
        return [contract.source.name for contract in queries.contracts(db)]


def add_migration(monkeypatch, change):
    later = Migrations("lexdesk")
    for migration in schema.migrations.pending(database.Database(memory=True)):
        later(name=migration.name)(migration.fn)
    later(name="later")(change)
    monkeypatch.setattr(database, "migrations", later)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes permissions from the folder")
def test_the_library_its_journal_and_its_backup_are_private(store, tmp_path):
    put(store, tmp_path / "b.pdf", "Empty.")
    store.back_up(tmp_path / "copy.lexdesk")
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_a_closed_library_is_one_plain_file(store, path):
    store.close()
    assert list(path.parent.iterdir()) == [path]
    assert run_sql(path, "PRAGMA journal_mode") == [("delete",)]
    with pytest.raises(LibraryError, match="closed"):
        names(store)


def test_a_backup_holds_everything_and_never_replaces_the_library(store, path, tmp_path):
    put(store, tmp_path / "b.pdf", "Empty.")
    store.back_up(tmp_path / "copy.lexdesk")
    with closing(Store(tmp_path / "copy.lexdesk")) as copy:
        assert names(copy) == ["a.pdf", "b.pdf"]
    for wrong in (path, path / "below a file", tmp_path):
        with pytest.raises(LibraryError):
            store.back_up(wrong)


def test_a_migration_backs_up_first_and_the_older_version_then_refuses(path, monkeypatch):
    with monkeypatch.context() as patch:
        add_migration(patch, lambda db: db.execute("DELETE FROM files"))
        Store(path).close()
    (backup,) = path.parent.glob("matter.before-update-*.lexdesk")
    with closing(Store(backup)) as earlier:
        assert names(earlier) == ["a.pdf"]
    before = path.read_bytes()
    with pytest.raises(LibraryError, match="newer version"):
        Store(path)
    assert path.read_bytes() == before


def test_a_failed_migration_changes_nothing(path, monkeypatch):
    def change(db):
        db.execute("DELETE FROM files")
        raise RuntimeError

    add_migration(monkeypatch, change)
    with pytest.raises(RuntimeError):
        Store(path)
    assert run_sql(path, "SELECT count(*) FROM files") == [(1,)]


@pytest.mark.parametrize("kind", ["other file", "other database", "cut short"])
def test_what_is_not_a_sound_library_is_refused_and_left_alone(path, kind):
    whole = path.read_bytes()
    path.write_bytes({"other file": b"%PDF-1.7 " * 99, "cut short": whole[: len(whole) // 3]}.get(kind, b""))
    if kind == "other database":
        run_sql(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(LibraryError, match=r"damaged|another program"):
        Store(path)
    assert path.read_bytes() == before


def test_damage_inside_a_stored_text_is_told_plainly(path):
    run_sql(path, "UPDATE bodies SET text = x'00'")
    with closing(Store(path)) as store, pytest.raises(LibraryError, match="damaged"), store.reading() as db:
        queries.analysis(db, 1)


@pytest.mark.parametrize(("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")])
def test_a_write_that_cannot_be_made_names_the_cause_and_loses_nothing(store, tmp_path, pragma, cause):
    with store.reading() as db:
        db.execute(f"PRAGMA {pragma}").fetchall()
    with pytest.raises(LibraryError, match=cause):
        put(store, tmp_path / "b.pdf", analysis_of([f"Clause {number} applies." for number in range(900)]))
    assert names(store) == ["a.pdf"]


def test_a_killed_writer_leaves_what_it_committed_and_nothing_else(path):
    script = (
        "import os, pathlib, sys\n"
        "from lexdesk.store import Store, saved_searches\n"
        "store = Store(pathlib.Path(sys.argv[1]))\n"
        "with store.writing() as db: saved_searches.save(db, 'kept', 'a')\n"
        "with store.writing() as db: saved_searches.save(db, 'half', 'b' * 9_000_000); os._exit(9)\n"
    )
    assert subprocess.run([sys.executable, "-c", script, path], cwd=ROOT).returncode == 9
    with closing(Store(path)) as store, store.reading() as db:
        assert saved_searches.load(db) == {"kept": "a"}


def test_two_users_of_one_file_write_in_turn(store, path, tmp_path):
    with closing(Store(path)) as other, ThreadPoolExecutor(4) as threads:
        ids = threads.map(lambda n: put((store, other)[n % 2], tmp_path / f"{n}.pdf", "Empty."), range(20))
        assert len(set(ids)) == 20
    assert len(names(store)) == 21


def test_a_writer_that_never_yields_is_named_and_readers_go_on(path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with closing(Store(path)) as one, closing(Store(path)) as other, one.writing():
        assert names(other) == ["a.pdf"]
        with pytest.raises(LibraryError, match="in use"), other.writing():
            pass


def test_a_reader_does_not_see_half_a_write(store):
    seen = []
    with store.writing() as db:
        db.execute("DELETE FROM files")
        reader = threading.Thread(target=lambda: seen.extend(names(store)))
        reader.start()
        reader.join()
    assert seen == ["a.pdf"]


def mount(monkeypatch, folder, system, options="rw"):
    mounts = [(folder.anchor, "ext4", "rw"), (str(folder.resolve()), system, options)]
    partitions = [SimpleNamespace(mountpoint=point, fstype=kind, opts=opts) for point, kind, opts in mounts]
    monkeypatch.setattr(drives.psutil, "disk_partitions", lambda all: partitions)


@pytest.mark.parametrize(("system", "options"), [("nfs", "rw,nolock"), ("cifs", "nobrl,rw"), ("fuse.sshfs", "rw")])
def test_a_network_drive_without_locks_is_refused(tmp_path, monkeypatch, system, options):
    mount(monkeypatch, tmp_path, system, options)
    with pytest.raises(LibraryError, match="without file locks"):
        Store(tmp_path / "new.lexdesk")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(("system", "journal"), [("ext4", "wal"), ("cifs", "delete"), ("nfs4", "delete")])
def test_a_network_drive_gets_no_write_ahead_log(path, monkeypatch, system, journal):
    run_sql(path, "PRAGMA journal_mode = WAL")  # as a crash on a local drive leaves it
    mount(monkeypatch, path.parent, system)
    with closing(Store(path)) as store, store.reading() as db:
        assert db.journal_mode == journal
