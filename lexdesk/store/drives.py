"""Whether a file is on a drive of this computer."""

from pathlib import Path

import psutil

# Anything else, network and cloud drives among it, is treated with care.
_LOCAL_FILE_SYSTEMS = frozenset(
    {"apfs", "btrfs", "ext2", "ext3", "ext4", "f2fs", "hfs", "ntfs", "overlay", "refs", "tmpfs", "xfs", "zfs"}
)


def is_on_local_drive(path: Path) -> bool:
    real = path.resolve()
    holders = [drive for drive in psutil.disk_partitions(all=True) if real.is_relative_to(drive.mountpoint)]
    if not holders:  # such as \\server\share
        return False
    drive = max(reversed(holders), key=lambda holder: len(holder.mountpoint))
    return drive.fstype.lower() in _LOCAL_FILE_SYSTEMS and "remote" not in drive.opts.split(",")
