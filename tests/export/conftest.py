import pytest

from tests.support.libraries import library_with
from tests.support.searchable import CONTRACTS


@pytest.fixture
def library(tmp_path):
    with library_with(tmp_path, CONTRACTS) as opened:
        yield opened
