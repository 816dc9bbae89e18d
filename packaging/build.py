"""Builds the app, and the downloads that install it:  python packaging/build.py [--windows]"""

import argparse
import subprocess
import sys
from pathlib import Path

import installers


def main() -> None:
    parser = argparse.ArgumentParser(description="Builds dist/LexDesk, and the downloads beside it.")
    parser.add_argument("--windows", action="store_true", help="build for Windows, under Wine if this is Linux")
    parser.add_argument("--app-only", action="store_true", help="make no downloads")
    parser.add_argument("--quick", action="store_true", help="make larger downloads, sooner")
    parser.add_argument("--into", type=Path, default=installers.ROOT, help="where dist/ and build/ are made")
    arguments = parser.parse_args()
    into = arguments.into.resolve()
    dist, work = into / "dist", into / "build"

    system = "win32" if arguments.windows else sys.platform
    if system == sys.platform:
        _freeze(dist, work)
    else:
        wine = installers.HERE / "windows" / "wine"
        subprocess.run([wine, "python", Path(__file__).resolve(), "--app-only", "--into", into], check=True)
    made = [dist / "LexDesk"]
    if not arguments.app_only:
        made += installers.FOR_SYSTEM[system](dist, work, arguments.quick)
    for path in made:
        print(f"{path}  {installers.size_of(path) / 1e6:.0f} MB")


# The imports are late because a build for Windows is started by a Python with nothing installed.
def _freeze(dist: Path, work: Path) -> None:
    import PyInstaller.__main__

    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={dist}", f"--workpath={work}"]
    PyInstaller.__main__.run([*options, str(installers.HERE / "lexdesk.spec"), "--", str(_draw_icon(work))])


def _draw_icon(work: Path) -> Path:
    from PIL import ImageQt
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(installers.ICON))
    reader.setScaledSize(QSize(1024, 1024))
    picture = ImageQt.fromqimage(reader.read())
    work.mkdir(parents=True, exist_ok=True)
    path = work / ("lexdesk.icns" if sys.platform == "darwin" else "lexdesk.ico")
    picture.save(path)
    return path


if __name__ == "__main__":
    main()
