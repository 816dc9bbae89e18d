"""Starts the window or a subcommand."""

import multiprocessing
import sys

from lexdesk.core.garbage import loading_the_program


def main() -> int:
    multiprocessing.freeze_support()  # in a frozen build, a worker process starts here and never returns
    # Imported late: every spawned worker loads this module, and no subcommand may load Qt.
    from lexdesk.cli.arguments import parse

    arguments = parse(sys.argv[1:])
    if arguments.command is None:
        with loading_the_program():
            from lexdesk.gui.app import run

        return run(arguments.paths, arguments.library)
    with loading_the_program():
        from lexdesk.cli.running import run_command

    return run_command(arguments)


if __name__ == "__main__":
    sys.exit(main())
