"""What the built app leaves out, and the licences of what it carries."""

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

# Libraries that a Linux desktop may lack, or have in another version. The rest, such as graphics drivers, fonts
# and GLib, must be the desktop's own: linux/control names them.
CARRIED_SYSTEM_LIBRARIES = [
    "libbz2.*", "libcrypto.*", "libffi.*", "liblzma.*", "libsqlite3.*", "libssl.*", "libxcb-*", "libxkbcommon*",
    "libzstd.*",
]  # fmt: skip

_UNUSED_FILES = re.compile(
    r"""libonnxruntime\.  # a second copy of the runtime, for programs in C
    | pycountry/locales/ | PySide6/(Qt/)?translations/ | icalendar/(tests|fuzzing)/ | opengl32sw | libxcb-glx
    | Qt6?(Egl|Network|OpenGL|Pdf|Qml|Quick|VirtualKeyboard|WlShell)
    | plugins/(egldeviceintegrations|generic|networkinformation|tls|wayland-graphics|xcbglintegrations)
    | plugins/imageformats/(?!(lib)?qsvg)
    | libq(eglfs|linuxfb|minimal|vkkhrdisplay|vnc) | virtualkeyboard | (fullscreen|ivi|qt|wl)-shell""",
    re.VERBOSE,
)
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_providers = cache(packages_distributions)


def is_used(place: str) -> bool:
    return not _UNUSED_FILES.search(Path(place).as_posix())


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
    for library in CARRIED_SYSTEM_LIBRARIES:
        for text in Path("/usr/share/doc").glob(f"{library.rstrip('.*')}*/copyright"):
            yield f"licences/{text.parent.name}/copyright", str(text)
    for name in sorted(distributions):
        for file in distribution(name).files or ():
            if _NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc", ".qml"):
                yield str(Path("licences", name, *file.parts[1:])), str(file.locate())


def _plain(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
