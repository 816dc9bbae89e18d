"""Times LexDesk's whole job beside its peers, on one folder: python -m benchmarks.peers FOLDER --peers VENV

PDFs with text go to pymupdf4llm, which only recovers layout. Scans go to OCRmyPDF, which only recovers text. The peers
need another PyMuPDF than LexDesk's, so they have a virtual environment of their own:

    python -m venv VENV && VENV/bin/pip install pymupdf4llm ocrmypdf
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import pymupdf

Command = Sequence[str | Path]
_TO_MARKDOWN = "import sys, pymupdf4llm\nfor path in sys.argv[1:]: pymupdf4llm.to_markdown(path)"


def seconds(commands: Sequence[Command]) -> float:
    """Wall time, start-up included."""
    started = time.perf_counter()
    for command in commands:
        subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def pages_by_kind(folder: Path) -> tuple[dict[Path, int], dict[Path, int]]:
    """Digital files and scans. A file with pages of both kinds has no peer."""
    digital, scans = {}, {}
    for path in sorted(folder.rglob("*.[pP][dD][fF]")):
        with pymupdf.open(path) as pdf:
            has_text = [bool(page.get_text().strip()) for page in pdf]
        if all(has_text):
            digital[path] = len(has_text)
        elif not any(has_text):
            scans[path] = len(has_text)
    return digital, scans


def compare(kind: str, pages: dict[Path, int], peer: str, peer_commands: Sequence[Command]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        ours = seconds([[sys.executable, "-m", "lexdesk", "add", "--library", Path(scratch, "timed.lexdesk"), *pages]])
    theirs, total = seconds(peer_commands), sum(pages.values())
    print(
        f"{kind}: {len(pages)} files, {total} pages. LexDesk {total / ours:.2f} pages/s,"
        f" {peer} {total / theirs:.2f} pages/s: {theirs / ours:.2f}x",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peers", type=Path, required=True, metavar="VENV")
    arguments = parser.parse_args()
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # pymupdf4llm loads onnxruntime too
    python = arguments.peers / "bin" / "python"
    digital, scans = pages_by_kind(arguments.folder)
    if digital:
        compare("Digital", digital, "pymupdf4llm", [[python, "-c", _TO_MARKDOWN, *digital]])
    if scans:
        ocr: Command = [python, "-m", "ocrmypdf", f"-j{os.cpu_count()}", "--output-type", "none", "--sidecar"]
        with tempfile.TemporaryDirectory() as scratch:
            compare("Scans", scans, "OCRmyPDF", [[*ocr, Path(scratch, "text.txt"), path, "-"] for path in scans])


if __name__ == "__main__":
    main()
