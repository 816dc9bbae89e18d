"""Runs a subcommand and turns whatever stops it into a plain message and an exit status."""

import importlib
import io
import os
import sys
from argparse import Namespace

from lexdesk.cli.terminal import tell
from lexdesk.core.errors import LexDeskError
from lexdesk.core.requirements import check_system

REFUSED = 2
INTERRUPTED = 130  # what shells report for SIGINT and SIGPIPE
PIPE_CLOSED = 141


def run_command(arguments: Namespace) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        check_system()
        # Only the command that runs is loaded.
        status: int = importlib.import_module(f"lexdesk.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        tell("Stopped.")
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except LexDeskError as error:
        tell(f"lexdesk: {error}")
        return REFUSED
    except OSError as error:
        tell(f"lexdesk: {error.strerror or error}{f': {error.filename}' if error.filename else ''}")
        _discard_output()
        return REFUSED
    return status


def _discard_output() -> None:
    """Python flushes standard output as it exits, which would fail a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
