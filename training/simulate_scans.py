"""Turns PDFs into simulated scans: python -m training.simulate_scans SOURCE TARGET [--kind KIND]

SOURCE is a PDF or a folder of them. The copies keep their names and sub-folders under TARGET.
"""

import argparse
import io
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pymupdf
from PIL import Image, ImageFilter


@dataclass(frozen=True)
class Scanner:
    dpi: tuple[int, int] = (300, 300)  # across and down
    skew: tuple[float, float] = (0.0, 1.0)  # least and most degrees, either way
    turn: int = 0  # degrees clockwise
    paper: int = 245
    ink: int = 25
    blur: float = 0.15  # points
    grain: float = 5.0  # grey levels
    specks: int = 60
    threshold: int | None = None  # black and white, split at this level; otherwise a grey JPEG


SCANNERS = {
    "office": Scanner(threshold=180),
    "grey": Scanner(dpi=(200, 200)),
    "skewed": Scanner(dpi=(200, 200), skew=(2.5, 5.0)),
    "sideways": Scanner(dpi=(200, 200), turn=90),
    "upside-down": Scanner(turn=180, threshold=180),
    "faint": Scanner(dpi=(200, 200), paper=235, ink=170, grain=3.0),
    "fax": Scanner(dpi=(204, 98), threshold=190, specks=200),
}


def simulate_scan(content: bytes, scanner: Scanner, seed: int = 0) -> bytes:
    """The same pages as images, with no text layer."""
    random = np.random.default_rng(seed)
    with pymupdf.open(stream=content) as original, pymupdf.open() as scan:
        for page in original:
            width, height = page.rect.width, page.rect.height
            if scanner.turn % 180:
                width, height = height, width
            sheet = scan.new_page(width=width, height=height)
            sheet.insert_image(sheet.rect, stream=_scan_page(page, scanner, random), keep_proportion=False)
        result: bytes = scan.tobytes(deflate=True)
    return result


def _scan_page(page: pymupdf.Page, scanner: Scanner, random: np.random.Generator) -> bytes:
    across, down = scanner.dpi
    image = page.get_pixmap(dpi=across, colorspace=pymupdf.csGRAY).pil_image()
    skew = random.uniform(*scanner.skew) * random.choice((-1, 1))
    image = image.rotate(skew, Image.Resampling.BILINEAR, fillcolor=255).rotate(-scanner.turn, expand=True)
    image = image.filter(ImageFilter.GaussianBlur(scanner.blur * across / 72))
    image = image.resize((image.width, round(image.height * down / across)), Image.Resampling.BOX)
    levels = np.asarray(image, dtype=np.float32) * ((scanner.paper - scanner.ink) / 255) + scanner.ink
    levels += scanner.grain * random.standard_normal(levels.shape, dtype=np.float32)
    for y, x, size in random.integers((0, 0, 1), (*levels.shape, 2 + down // 100), (scanner.specks, 3)):
        levels[y : y + size, x : x + size] = scanner.ink
    file = io.BytesIO()
    if scanner.threshold is None:
        Image.fromarray(levels.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=60)
    else:
        Image.fromarray(levels > scanner.threshold).save(file, "PNG", compress_level=1)
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--kind", choices=SCANNERS, nargs="+", default=list(SCANNERS), help="taken in turn, by file")
    arguments = parser.parse_args()
    folder = arguments.source if arguments.source.is_dir() else arguments.source.parent
    if arguments.target.resolve() == folder.resolve():
        parser.error("TARGET must be another folder, or the scans would replace their originals")
    paths = sorted(folder.rglob("*.[pP][dD][fF]")) if arguments.source.is_dir() else [arguments.source]
    for index, path in enumerate(paths):
        kind = arguments.kind[index % len(arguments.kind)]
        copy = arguments.target / path.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(simulate_scan(path.read_bytes(), SCANNERS[kind], zlib.crc32(path.name.encode())))
        print(f"{kind}\t{copy}")


if __name__ == "__main__":
    main()
