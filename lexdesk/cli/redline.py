"""`lexdesk redline`"""

from argparse import Namespace

from lexdesk.cli.terminal import ProgressBar, tell
from lexdesk.library import redline


def run(arguments: Namespace) -> int:
    with ProgressBar("Reading") as bar:
        partly_read = redline(arguments.old, arguments.new, arguments.out, on_progress=bar.show)
    for outcome in partly_read:
        tell(f"{outcome.source}: {outcome.message}")
    tell(f"Wrote the changes from {arguments.old.name} to {arguments.new.name} to {arguments.out}.")
    return 0
