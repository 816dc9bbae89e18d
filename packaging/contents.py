"""What the built app leaves out, and the licences of what it carries."""

import json
import os
import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from installers import ROOT

# Imported by a dependency, on a path that LexDesk never takes.
UNUSED_MODULES = [
    "IPython", "PIL.AvifImagePlugin", "PIL.ImageQt", "PIL.ImageTk", "PIL._avif", "PySide6.QtNetwork", "colorama",
    "curses", "fontTools", "huggingface_hub", "hypothesis", "matplotlib", "mypy", "numpy.f2py", "numpy.testing",
    "onnx", "onnxruntime.transformers", "pandas", "pip", "pydantic", "pytest", "readline", "scipy", "setuptools",
    "sympy", "threadpoolctl", "tkinter", "torch", "yaml",
]  # fmt: skip
if sys.platform == "win32":
    UNUSED_MODULES.append("tesserocr")  # an optional engine, whose wheel brings 56 MB that include network libraries

# Libraries that a Linux desktop may lack, or have in another version. The rest, such as graphics drivers, fonts
# and GLib, must be the desktop's own: linux/control names them.
CARRIED_SYSTEM_LIBRARIES = [
    "libbz2.*", "libcrypto.*", "libffi.*", "liblzma.*", "libsqlite3.*", "libssl.*", "libxcb-*", "libxkbcommon*",
    "libzstd.*",
]  # fmt: skip

_UNUSED_FILES = re.compile(
    r"""libonnxruntime\. | onnxruntime\.dll  # a second copy of the runtime, for programs in C
    | ^ucrtbase\.dll | ^api-ms-win-  # part of Windows 10
    | (?i:(msvcp|vcruntime)140(_\d)?\.dll)  # see `cpp_runtime`
    | pycountry/locales/ | PySide6/(Qt/)?translations/ | icalendar/(tests|fuzzing)/ | opengl32sw | libxcb-glx
    | Qt6?(Egl|Network|OpenGL|Pdf|Qml|Quick|VirtualKeyboard|WlShell)
    | plugins/(egldeviceintegrations|generic|networkinformation|tls|wayland-graphics|xcbglintegrations)
    | plugins/imageformats/(?!(lib)?qsvg)
    | platforms/(lib)?q(direct2d|eglfs|linuxfb|minimal|vkkhrdisplay|vnc)
    | virtualkeyboard | (fullscreen|ivi|qt|wl)-shell""",
    re.VERBOSE,
)
_CPP_RUNTIME = ("msvcp140.dll", "msvcp140_1.dll", "msvcp140_2.dll", "vcruntime140.dll", "vcruntime140_1.dll")
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_providers = cache(packages_distributions)


def is_used(place: str) -> bool:
    return not _UNUSED_FILES.search(Path(place).as_posix())


def cpp_runtime() -> Iterator[tuple[str, str]]:
    """Windows' C++ libraries. PyInstaller would take Qt's copies, which are too old for onnxruntime."""
    for name in _CPP_RUNTIME:
        beside_python = Path(sys.base_prefix, name)
        yield name, str(beside_python if beside_python.exists() else Path(os.environ["SYSTEMROOT"], "System32", name))


def distributions_of(modules: Iterable[str]) -> set[str]:
    names = {name for module in modules for name in _providers().get(module.partition(".")[0], ())}
    return {_plain(name) for name in names} - {"lexdesk"}


def missing_from_about(distributions: set[str]) -> set[str]:
    by_licence = tomllib.loads((ROOT / "resources" / "components.toml").read_text(encoding="utf-8"))
    return distributions - {_plain(name) for names in by_licence.values() for name in names}


def licence_files(distributions: set[str]) -> Iterator[tuple[str, str]]:
    """Each file's place in the app, and where it is now."""
    for pattern in ("*GPL-3", "Apache-2.0"):  # for Qt and tokenizers, whose wheels leave them out
        for text in Path("/usr/share/common-licenses").glob(pattern):
            yield f"licences/common/{text.name}", str(text)
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):  # the second on Windows
        for text in Path(folder).glob("LICENSE.txt"):
            yield "licences/python/LICENSE.txt", str(text)
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):  # the Python of a build under Wine
        package = json.loads(record.read_bytes())
        if re.fullmatch("python|bzip2|lib.*|openssl|vc14_runtime", package["name"]):
            for text in Path(package["extracted_package_dir"]).glob("info/licenses/*"):
                yield f"licences/{package['name']}/{text.name}", str(text)
    for library in CARRIED_SYSTEM_LIBRARIES if sys.platform == "linux" else ():
        for text in Path("/usr/share/doc").glob(f"{library.rstrip('.*')}*/copyright"):
            yield f"licences/{text.parent.name}/copyright", str(text)
    for name in sorted(distributions):
        for file in distribution(name).files or ():
            if _NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc", ".qml"):
                yield str(Path("licences", name, *file.parts[1:])), str(file.locate())


def _plain(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
