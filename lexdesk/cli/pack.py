"""`lexdesk pack`"""

from argparse import Namespace

from lexdesk.cli.existing import existing_library
from lexdesk.cli.terminal import ProgressBar, tell


def run(arguments: Namespace) -> int:
    with existing_library(arguments.library) as library, ProgressBar("Packing") as bar:
        packed = library.pack(arguments.out, locked_text=arguments.locked_text, on_progress=bar.count)
    for line in packed.left_out:
        tell(line)
    tell(f"{packed} Unzip {arguments.out} anywhere, and open the library in it.")
    return int(bool(packed.without_original))
