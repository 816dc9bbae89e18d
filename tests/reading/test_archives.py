import zipfile
from io import BytesIO
from pathlib import PurePath

import pytest

from lexdesk.core.errors import UnreadableError
from lexdesk.core.file_types import is_passed_over
from lexdesk.core.source import Source
from lexdesk.reading import limits, load, unpack
from tests.support.pages import (
    clean_pdf,
    new_page,
    write,
)

PDF = clean_pdf().tobytes()


def zipped(*members):
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members:
            archive.writestr(name, member)
    return content.getvalue()


@pytest.fixture
def unpacked(tmp_path):
    def unpacked(content, name="deal.ZIP"):
        (tmp_path / name).write_bytes(content)
        found = list(unpack(tmp_path / name))
        assert all(load(source) == member for source, member in found if isinstance(member, bytes))
        return {source.members: member if isinstance(member, bytes) else str(member) for source, member in found}

    return unpacked


def test_a_plain_file_is_itself(unpacked):
    assert unpacked(PDF, "a.pdf") == {(): PDF}


def test_nested_archives_give_every_contract_and_list_what_cannot_be_read(unpacked):
    inner = zipped(("合同.txt", b"Terms"))
    found = unpacked(
        zipped(
            ("x/", b""),
            ("x/a.pdf", PDF),
            ("__MACOSX/x/._a.pdf", b"1"),
            ("~$b.docx", b"1"),
            ("in.zip", inner),
            ("old.pages", b"1"),
        )
    )
    assert "Save it as PDF" in found.pop(("old.pages",))
    assert found == {("x/a.pdf",): PDF, ("in.zip", "合同.txt"): b"Terms"}


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_members_of_one_name_are_both_read(unpacked):
    assert list(unpacked(zipped(("a.txt", b"one"), ("a.txt", b"two"))).values()) == [b"one", b"two"]


def test_names_from_a_mac_keep_their_script(unpacked):
    content = zipped(("xxxx.txt", b"Terms")).replace(b"xxxx", "ид".encode())
    assert list(unpacked(content)) == [("ид.txt",)]


def test_a_damaged_member_does_not_stop_the_rest(unpacked):
    found = unpacked(zipped(("a.txt", b"first"), ("b.txt", b"second")).replace(b"first", b"worst"))
    assert "damaged" in found["a.txt",]
    assert found["b.txt",] == b"second"


def test_a_member_with_a_password_says_so(unpacked):
    content = bytearray(zipped(("a.pdf", PDF)))
    content[content.rindex(b"PK\1\2") + 8] |= 1
    assert "password" in unpacked(content)["a.pdf",]


@pytest.mark.parametrize(
    ("content", "cause"), [(zipped(), "empty"), (zipped(("a.pdf", PDF))[:300], "cut short")], ids=["empty", "cut"]
)
def test_a_bad_archive_is_listed(unpacked, content, cause):
    assert cause in unpacked(content)[()]


def test_a_pdf_gives_up_its_attachments_and_a_portfolio_is_nothing_else(unpacked):
    pdf = write(new_page(), ["Open this portfolio in a viewer that can show it."]).parent
    pdf.embfile_add("<0>a", PDF, filename="a.pdf", ufilename="договор.pdf")
    pdf[0].add_file_annot((300, 300), b"Terms", "pinned.txt")
    assert list(unpacked(pdf.tobytes(), "attached.pdf")) == [(), ("договор.pdf",), ("pinned.txt",)]
    pdf.xref_set_key(pdf.pdf_catalog(), "Collection", "<</View/D>>")
    assert unpacked(pdf.tobytes(use_objstms=True), "portfolio.pdf") == {
        ("договор.pdf",): PDF,
        ("pinned.txt",): b"Terms",
    }


def test_deep_nesting_is_refused(unpacked):
    content = zipped(("a.pdf", PDF))
    for _ in range(limits.ARCHIVE_NESTING.most):
        content = zipped(("in.zip", content))
    assert ["limit of 5 archives" in message for message in unpacked(content).values()] == [True]


@pytest.mark.parametrize("name", ["ARCHIVE_FILES", "ARCHIVE_SIZE", "FILE_SIZE"])
def test_limits_are_refused_by_name(unpacked, monkeypatch, name):
    limit = getattr(limits, name)._replace(most=1, unit=1)
    monkeypatch.setattr(limits, name, limit)
    assert set(unpacked(zipped(("a.pdf", PDF), ("b.pdf", PDF))).values()) == {str(limit.refusal())}


def test_missing_files_and_members_say_so(tmp_path):
    [(_, error)] = unpack(tmp_path / "gone.pdf")
    assert "can't be opened" in str(error)
    (tmp_path / "a.zip").write_bytes(zipped(("a.pdf", PDF)))
    with pytest.raises(UnreadableError, match="no longer"):
        load(Source(tmp_path / "a.zip", ("b.pdf",)))


def test_only_lock_and_system_files_are_passed_over():
    passed = ["~$draft.docx", ".~lock.a.docx#", "x/.DS_Store", "Thumbs.db", "._a.pdf", "~WRL0001.tmp"]
    listed = ["a.pdf", "~final.pdf", ".hidden.pdf", "notes.doc", "a.tmp"]
    assert [name for name in passed + listed if is_passed_over(PurePath(name))] == passed


def test_an_archive_is_listed_once_for_all_its_members_and_again_when_it_changes(tmp_path, monkeypatch):
    members, path = [(f"{count}.txt", b"Terms %d" % count) for count in range(20)], tmp_path / "a.zip"
    path.write_bytes(zipped(*members, ("in.zip", zipped(*members))))
    listings, infolist = [], zipfile.ZipFile.infolist
    monkeypatch.setattr(zipfile.ZipFile, "infolist", lambda archive: listings.append(1) or infolist(archive))
    for name, content in members:
        assert load(Source(path, (name,))) == load(Source(path, ("in.zip", name))) == content
    assert len(listings) == 2
    path.write_bytes(zipped(("0.txt", b"Amended")))
    assert load(Source(path, ("0.txt",))) == b"Amended"
