import importlib
import re
import stat
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path
from shutil import which

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module


@pytest.fixture
def dist(tmp_path):
    """A stand-in for the built app, made with a strict umask."""
    app = tmp_path / "dist" / "LexDesk"
    app.mkdir(0o700, parents=True)
    (app / "lexdesk").touch(0o700)
    (app / "libQt6Core.so.6").symlink_to("lexdesk")
    return app.parent


def imported_modules():
    for path in (ROOT / "lexdesk").rglob("*.py"):
        for line in path.read_text(encoding="utf-8").splitlines():
            if found := re.match(r"\s*(?:import (\w+)[\w.]*(?: as \w+)?(?:  #.*)?$|from (\w+)[\w.]* import )", line):
                yield found[1] or found[2]


def test_the_declared_dependencies_are_just_those_imported(script):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    modules = set(imported_modules()) - sys.stdlib_module_names - {"lexdesk", "tesserocr"}  # an extra
    contents = script("contents")
    assert [module for module in modules if not contents.distributions_of([module])] == []
    assert contents.distributions_of(modules) == {re.split("[<>=]", name)[0].lower() for name in declared}
    assert contents.missing_from_about(contents.distributions_of(modules)) == set()


def test_a_training_library_would_stop_the_build(script):
    assert script("contents").missing_from_about({"numpy", "torch"}) == {"torch"}


def test_licence_texts_are_gathered(script):
    files = dict(script("contents").licence_files({"onnxruntime"}))
    assert "MIT License" in Path(files[str(Path("licences/onnxruntime/LICENSE"))]).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "place",
    [
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib",
        "PySide6/plugins/platforms/qwindows.dll",
        "PySide6/plugins/imageformats/qsvg.dll",
        "PySide6/Qt/plugins/wayland-shell-integration/libxdg-shell.so",
        "PySide6/Qt/lib/QtWidgets.framework/Versions/A/QtWidgets",
        "onnxruntime/capi/onnxruntime_pybind11_state.pyd",
    ],
)
def test_what_each_system_needs_is_kept(script, place):
    assert script("contents").is_used(place)


@pytest.mark.parametrize(
    "place", ["libQt6Network.so.6", "PySide6/Qt6Network.dll", "PySide6/Qt/lib/QtNetwork.framework"]
)
def test_qt_has_no_way_to_the_network(script, place):
    assert not script("contents").is_used(place)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_the_archive_is_one_folder_and_does_not_name_its_builder(script, dist):
    with tarfile.open(script("installers").archive(dist)) as archive:
        assert archive.getnames() == ["LexDesk", "LexDesk/lexdesk", "LexDesk/libQt6Core.so.6"]
        assert archive.getmember("LexDesk/libQt6Core.so.6").issym()
        assert {member.uname for member in archive} == {"root"}


@pytest.mark.parametrize("place", ["msvcp140.dll", "PySide6/MSVCP140_1.dll", "shiboken6/VCRUNTIME140.dll"])
def test_qt_s_old_cpp_runtime_is_left_out(script, place):
    assert not script("contents").is_used(place)
    assert script("contents").is_used("numpy.libs/msvcp140-a4c2229b.dll")  # which NumPy loads by that name


@pytest.mark.skipif(not which("dpkg-deb"), reason="needs dpkg")
def test_the_debian_package_is_for_every_user_and_runs_no_script(script, dist, tmp_path):
    root = tmp_path / "root"
    subprocess.run(["dpkg-deb", "--raw-extract", script("installers").debian_package(dist, tmp_path), root], check=True)
    assert sorted(path.name for path in root.iterdir()) == ["DEBIAN", "opt", "usr"]
    assert [path.name for path in (root / "DEBIAN").iterdir()] == ["control"]
    program = root / (root / "usr/bin/lexdesk").readlink().relative_to("/")
    assert {stat.S_IMODE(path.stat().st_mode) for path in (program, program.parent)} == {0o755}
    assert "application/pdf" in (root / "usr/share/applications/lexdesk.desktop").read_text(encoding="utf-8")
    assert (root / "usr/share/icons/hicolor/scalable/apps/lexdesk.svg").is_file()
