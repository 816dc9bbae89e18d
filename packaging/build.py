"""Builds the app for this system, and the downloads that install it:  python packaging/build.py"""

import argparse
import sys
from pathlib import Path

import installers
import PyInstaller.__main__
from PIL import ImageQt
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader


def main() -> None:
    parser = argparse.ArgumentParser(description="Builds dist/LexDesk, and the downloads for this system beside it.")
    parser.add_argument("--app-only", action="store_true", help="make no downloads")
    parser.add_argument("--into", type=Path, default=installers.ROOT, help="where dist/ and build/ are made")
    arguments = parser.parse_args()
    dist, work = arguments.into.resolve() / "dist", arguments.into.resolve() / "build"

    icon = _draw_icon(work)
    spec = installers.HERE / "lexdesk.spec"
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={dist}", f"--workpath={work}"]
    PyInstaller.__main__.run([*options, str(spec), "--", str(icon)])
    made = [dist / "LexDesk"]
    if not arguments.app_only:
        made += installers.FOR_SYSTEM[sys.platform](dist, work)
    for path in made:
        print(f"{path}  {installers.size_of(path) / 1e6:.0f} MB")


def _draw_icon(work: Path) -> Path:
    reader = QImageReader(str(installers.ICON))
    reader.setScaledSize(QSize(1024, 1024))
    picture = ImageQt.fromqimage(reader.read())
    work.mkdir(parents=True, exist_ok=True)
    path = work / ("lexdesk.icns" if sys.platform == "darwin" else "lexdesk.ico")
    picture.save(path)
    return path


if __name__ == "__main__":
    main()
