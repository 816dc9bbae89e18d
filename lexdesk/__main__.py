"""Starts the window or a subcommand."""

import atexit
import gc
import multiprocessing
import sys

from lexdesk.core.garbage import collect_rarely


def main() -> int:
    multiprocessing.freeze_support()  # in a frozen build, a worker process starts here and never returns
    collect_rarely()  # from the start, as a tenth of importing would go on it
    atexit.register(gc.freeze)  # which spares a last collection
    # Imported late: every spawned worker loads this module, and no subcommand may load Qt.
    from lexdesk.cli.arguments import parse

    arguments = parse(sys.argv[1:])
    if arguments.command is None:
        from lexdesk.gui.app import run

        return run(arguments.paths, arguments.library)
    from lexdesk.cli.running import run_command

    return run_command(arguments)


if __name__ == "__main__":
    sys.exit(main())
