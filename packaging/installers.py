"""From the built app to each system's downloads."""

import platform
import runpy
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Literal

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
ICON = ROOT / "resources" / "icons" / "lexdesk.svg"
VERSION: str = runpy.run_path(str(ROOT / "lexdesk" / "__init__.py"))["__version__"]


def size_of(path: Path) -> int:
    return sum(one.stat().st_size for one in (path, *path.rglob("*")) if one.is_file() and not one.is_symlink())


def linux(dist: Path, work: Path, quick: bool) -> list[Path]:
    xz_level: Literal[0, 2] = 0 if quick else 2
    made = [archive(dist, xz_level)]
    if shutil.which("dpkg-deb"):
        made.append(debian_package(dist, work, xz_level))
    return made


def archive(dist: Path, xz_level: Literal[0, 2] = 2) -> Path:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = "root"
        return member

    path = dist / f"LexDesk-{VERSION}-linux-{platform.machine()}.tar.xz"
    with tarfile.open(path, "w:xz", preset=xz_level) as file:
        file.add(dist / "LexDesk", "LexDesk", filter=anonymous)
    return path


def debian_package(dist: Path, work: Path, xz_level: int = 2) -> Path:
    """It has no scripts and no file in a home folder, so removing it can't touch a library."""
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    path = dist / f"lexdesk_{VERSION}_{architecture}.deb"
    with tempfile.TemporaryDirectory(dir=work) as folder:
        root = Path(folder)
        shutil.copytree(dist / "LexDesk", root / "opt/lexdesk", symlinks=True)
        for source, place in (
            (HERE / "linux" / "lexdesk.desktop", "usr/share/applications/lexdesk.desktop"),
            (HERE / "linux" / "library-type.xml", "usr/share/mime/packages/lexdesk.xml"),
            (ICON, "usr/share/icons/hicolor/scalable/apps/lexdesk.svg"),
            (ROOT / "LICENSE", "usr/share/doc/lexdesk/copyright"),
        ):
            shutil.copyfile(source, _with_folders(root / place))
        _with_folders(root / "usr/bin/lexdesk").symlink_to("/opt/lexdesk/lexdesk")
        control = (HERE / "linux" / "control").read_text(encoding="utf-8")
        _with_folders(root / "DEBIAN/control").write_text(
            control.format(
                version=VERSION,
                architecture=architecture,
                glibc=platform.libc_ver()[1],
                kilobytes=size_of(root) // 1024,
            ),
            encoding="utf-8",
        )
        _run("chmod", "-R", "u=rwX,go=rX", root)  # whatever the builder's umask
        _run("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{xz_level}", "--build", root, path)
    return path


def windows(dist: Path, work: Path, quick: bool) -> list[Path]:
    path = dist / f"LexDesk-{VERSION}-windows-setup.exe"
    values = {
        "VERSION": VERSION,
        "APP": dist / "LexDesk",
        "ICON": work / "lexdesk.ico",
        "KILOBYTES": size_of(dist / "LexDesk") // 1024,
        "COMPRESSOR": "zlib" if quick else "lzma",
        "OUT": path,
    }
    defined = (f"-D{name}={value}" for name, value in values.items())
    _run("makensis", "-V2", "-WX", *defined, HERE / "windows" / "setup.nsi")
    return [path]


def macos(dist: Path, work: Path, quick: bool) -> list[Path]:
    path = dist / f"LexDesk-{VERSION}-macos-{platform.machine()}.dmg"
    with tempfile.TemporaryDirectory(dir=work) as folder:
        _run("ditto", dist / "LexDesk.app", Path(folder, "LexDesk.app"))  # keeps the links and the signature
        Path(folder, "Applications").symlink_to("/Applications")
        packing = "ULFO" if quick else "ULMO"
        _run("hdiutil", "create", "-ov", "-format", packing, "-volname", "LexDesk", "-srcfolder", folder, path)
    return [path]


FOR_SYSTEM = {"linux": linux, "win32": windows, "darwin": macos}


def _with_folders(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
