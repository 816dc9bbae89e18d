"""The product in processes of its own, and namespaces that give those a full disk, no rights or no network."""

import os
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
LEXDESK = (sys.executable, "-m", "lexdesk")


def start(*command, **options):
    environment = options.pop("env", os.environ) | {"PYTHONPATH": str(ROOT)}
    return subprocess.Popen(command, env=environment, text=True, stdout=subprocess.PIPE, **options)


def run(*command, **options):
    with start(*command, stderr=subprocess.PIPE, **options) as process:
        output, messages = process.communicate()
    return subprocess.CompletedProcess(command, process.returncode, output, messages)


def unshare(*options):
    """The start of a command that runs in namespaces of its own."""
    if not _may_unshare():
        pytest.skip("needs Linux with user namespaces")
    return ("unshare", "--user", *options)


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It never happened.")


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@cache
def _may_unshare():
    return sys.platform == "linux" and run("unshare", "--map-root-user", "--net", "--mount", "true").returncode == 0
