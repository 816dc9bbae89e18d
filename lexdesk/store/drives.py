"""What kind of drive a file is on."""

import os.path
from enum import Enum, auto
from pathlib import Path

import psutil

# Anything else, network and cloud drives among it, is treated with care.
_LOCAL_FILE_SYSTEMS = frozenset(
    {"apfs", "btrfs", "ext2", "ext3", "ext4", "f2fs", "hfs", "ntfs", "overlay", "refs", "tmpfs", "xfs", "zfs"}
)
# These grant a lock without asking the server.
_LOCKLESS_FILE_SYSTEMS = frozenset({"fuse.gcsfuse", "fuse.gvfsd-fuse", "fuse.rclone", "fuse.s3fs", "fuse.sshfs"})
_LOCKLESS_OPTIONS = frozenset({"local_lock=all", "local_lock=posix", "nobrl", "nolock"})


class Drive(Enum):
    LOCAL = auto()
    SHARED = auto()
    LOCKLESS = auto()  # shared, and its locks don't reach other computers


def drive_of(path: Path) -> Drive:
    real = Path(os.path.realpath(path))  # `resolve` raises on a loop of links
    holders = [drive for drive in psutil.disk_partitions(all=True) if real.is_relative_to(drive.mountpoint)]
    if not holders:  # such as \\server\share
        return Drive.SHARED
    drive = max(reversed(holders), key=lambda holder: len(holder.mountpoint))
    system, options = drive.fstype.lower(), drive.opts.split(",")
    if system in _LOCKLESS_FILE_SYSTEMS or _LOCKLESS_OPTIONS.intersection(options):
        return Drive.LOCKLESS
    return Drive.LOCAL if system in _LOCAL_FILE_SYSTEMS and "remote" not in options else Drive.SHARED
