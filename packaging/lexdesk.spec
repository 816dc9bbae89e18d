# PyInstaller's specification for all three systems. build.py runs it, and passes the icon.
import sys

from PyInstaller.utils.hooks import collect_submodules

sys.path.insert(0, SPECPATH)
import contents
from installers import HERE, ROOT, VERSION

sys.path.insert(0, str(ROOT))
icon = None if sys.platform == "linux" else sys.argv[1]

found = Analysis(
    [HERE / "launcher.py"],
    pathex=[ROOT],
    datas=[
        (ROOT / "models", "lexdesk/models"),
        (ROOT / "resources", "lexdesk/resources"),
        (ROOT / "lexdesk" / "gui" / "style.qss", "lexdesk/gui"),
        (ROOT / "LICENSE", "licences/lexdesk"),
    ],
    # Subcommands and workers' tasks are loaded by name, and native modules hide their imports.
    hiddenimports=[*collect_submodules("lexdesk"), *collect_submodules("pycrfsuite")],
    excludes=contents.UNUSED_MODULES,
    module_collection_mode={"docx": "pyz+py"},  # it reaches its templates through its source folders
)
if sys.platform == "linux":
    found.exclude_system_libraries(contents.CARRIED_SYSTEM_LIBRARIES)

packages = contents.distributions_of(name for name, _, _ in found.pure)
if unlisted := contents.missing_from_about(packages):
    sys.exit(f"Add to resources/components.toml, or to UNUSED_MODULES: {', '.join(sorted(unlisted))}")
files = [entry for entry in (*found.binaries, *found.datas) if contents.is_used(entry[0])]
files += [(place, source, "DATA") for place, source in contents.licence_files(packages)]
if sys.platform == "win32":
    files += [(place, source, "BINARY") for place, source in contents.cpp_runtime()]

modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, icon=icon, upx=False, **options)


if sys.platform == "win32":  # where a program either has a console or can't print
    manifest = str(HERE / "windows" / "manifest.xml")
    programs = [program("lexdesk", manifest=manifest), program("lexdeskw", manifest=manifest, console=False)]
else:
    programs = [program("lexdesk", console=sys.platform == "linux")]
folder = COLLECT(*programs, files, name="LexDesk", upx=False)

if sys.platform == "darwin":
    kinds = ["com.adobe.pdf", "org.openxmlformats.wordprocessingml.document", "public.folder"]
    BUNDLE(
        folder,
        name="LexDesk.app",
        icon=icon,
        bundle_identifier="app.lexdesk.LexDesk",
        version=VERSION,
        info_plist={
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Contract",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": kinds,
                }
            ],
            "LSMinimumSystemVersion": "15.0",  # tesserocr's wheels
        },
    )
