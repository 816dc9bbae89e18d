import pytest

from tests.support.libraries import analysis_of, library_with

NAMES = ("Acme MSA.pdf", "Müller lease.pdf", "2021/NDA.pdf", "2022/NDA.pdf")


@pytest.fixture
def library(tmp_path):
    """Four contracts that differ, a copy of the first, and a file that could not be read."""
    files = {name: analysis_of([f"1. This is {name}."]) for name in NAMES}
    with library_with(tmp_path, files | {"copy/Acme MSA.pdf": files[NAMES[0]], "broken.pdf": "Empty."}) as library:
        yield library
