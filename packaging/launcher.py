"""Where the built app starts, and each of its workers."""

import os
import sys

from lexdesk.__main__ import main

# Programs that LexDesk starts, such as the file manager, would load the app's libraries in place of their own.
if sys.platform == "linux":
    del os.environ["QT_PLUGIN_PATH"], os.environ["QML2_IMPORT_PATH"]
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so a worker sets that path again for itself

if sys.stdout is None:  # Windows, without a console
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123

sys.exit(main())
