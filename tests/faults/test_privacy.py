"""The real import, OCR, search, exports and window, with no network, while strace notes what every process asks for."""

import os
import re
import sys
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import docx
import pymupdf
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE

from tests.support.importing import pdf, scan, write
from tests.support.processes import run, unshare

SECRET, PASSWORD = "zirconium", "open-sesame-417"
# A pair of sockets is how Python makes a pipe to a worker.
REACHING_OUT = re.compile(r"^\d+ +(?:socket|connect|bind|listen|sendto|sendmsg|sendmmsg)\(.*", re.MULTILINE)


def traced(folder, *command, **options):
    """Nothing is inherited: a library may keep quiet only because a variable tells it that this is CI."""
    for name in ("home", "tmp"):
        (folder / name).mkdir()
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder / "home"),
        "TMPDIR": str(folder / "tmp"),
        "LANG": "C.UTF-8",
        "QT_QPA_PLATFORM": "offscreen",
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    strace = ("strace", "-f", "-qq", "--seccomp-bpf", "-e", "trace=%network,%file", "-o", folder / "trace")
    done = run(*unshare("--map-root-user", "--net"), *strace, *command, env=environment, cwd=folder / "home", **options)
    assert done.returncode == 0, done.stderr
    return (folder / "trace").read_text()


def active_pdf(bait):
    """Every kind of action that a PDF can ask of its reader, each pointed at `bait`."""
    document = pymupdf.open(stream=pdf(SECRET, "nuts"))
    page, address = document[0], bait.as_uri()
    page.insert_link({"kind": pymupdf.LINK_URI, "from": page.rect, "uri": address})
    launch = f"<< /S /Launch /F ({bait}) /Next << /S /GoToR /F ({bait}) /D [0 /Fit] >> >>"
    script = f"<< /S /JavaScript /JS (app.launchURL\\('{address}'\\)) /Next << /S /SubmitForm /F ({address}) >> >>"
    document.xref_set_key(document.pdf_catalog(), "OpenAction", launch)
    document.xref_set_key(page.xref, "AA", f"<< /O {script} >>")
    document.xref_set_key(document[1].get_contents()[0], "F", f"({bait})")  # a drawing, said to be in another file
    return document.tobytes()


def linked_word_file(bait):
    document, content = docx.Document(), BytesIO()
    document.add_paragraph(f"The Buyer shall pay for the {SECRET} within thirty days of its delivery.")
    for kind in (RELATIONSHIP_TYPE.IMAGE, RELATIONSHIP_TYPE.HYPERLINK, RELATIONSHIP_TYPE.A_F_CHUNK):
        document.part.relate_to(bait.as_uri(), kind, is_external=True)
    document.save(content)
    return content.getvalue()


def files_in(*folders):
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    folder = tmp_path_factory.mktemp("day")
    given, out, bait = folder / "given", folder / "out", folder / "bait"
    bait.write_text("Not to be opened.")
    write(given, scan=scan(SECRET), locked=pdf(SECRET, password=PASSWORD), active=active_pdf(bait))
    (given / "linked.docx").write_bytes(linked_word_file(bait))
    (folder / "password").write_text(PASSWORD)
    originals = files_in(given)
    with (folder / "password").open() as typed:
        trace = traced(folder, sys.executable, "-m", "tests.faults.traced_session", given, out, stdin=typed)
    return SimpleNamespace(folder=folder, given=given, out=out, bait=bait, originals=originals, trace=trace)


def test_no_process_tries_to_connect(day):
    assert "onnxruntime" in day.trace and "libQt6Widgets" in day.trace and "libmupdf" in day.trace
    assert REACHING_OUT.findall(day.trace) == []


def test_the_trace_would_show_an_attempt_by_a_child_process(tmp_path):
    attempt = "import socket; socket.socket(socket.AF_UNIX).connect_ex('absent.socket')"
    trace = traced(tmp_path, "sh", "-c", '"$0" -c "$1"; true', sys.executable, attempt)
    assert any("absent.socket" in call for call in REACHING_OUT.findall(trace))


def test_nothing_in_a_file_is_run_or_followed(day):
    assert str(day.bait) not in day.trace
    programs = {Path(path).name for path in re.findall(r'execve\("(.*?)"', day.trace)}
    assert programs == {Path(sys.executable).name, "tesseract"}


def test_originals_are_unchanged(day):
    assert files_in(day.given) == day.originals


def test_files_are_written_only_where_the_user_chose_or_in_the_app_s_own_folders(day):
    written = set(re.findall(r'open\w*\(.*?"(/.*?)", O_(?:WRONLY|RDWR)', day.trace)) - {os.devnull}
    allowed = (*(str(day.folder / name) for name in ("out", "home", "tmp")), "/dev/shm/sem.")  # those are locks
    assert str(day.out / "matter.lexdesk") in written
    assert [path for path in written if not path.startswith(allowed)] == []


def test_no_text_is_left_outside_the_library_and_the_exports(day):
    assert list((day.folder / "tmp").iterdir()) == []
    assert list(day.out.glob(".*")) == []
    assert [path for path, (content, _) in files_in(day.folder / "home").items() if SECRET.encode() in content] == []


def test_the_password_is_kept_nowhere(day):
    kept = files_in(day.out, day.folder / "home")
    assert not [path for path in kept for code in ("utf-8", "utf-16-le") if PASSWORD.encode(code) in kept[path][0]]
    assert PASSWORD not in day.trace


def test_the_library_and_its_backup_are_for_their_owner_alone(day):
    assert [path.stat().st_mode & 0o777 for path in day.out.glob("*.lexdesk*")] == [0o600, 0o600]
