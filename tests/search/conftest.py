import pytest

from tests.support.libraries import library_with
from tests.support.searchable import CONTRACTS


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with library_with(tmp_path_factory.mktemp("search"), CONTRACTS) as opened:
        yield opened


@pytest.fixture(scope="module")
def names(library):
    """The names of what a query finds, in order."""
    return lambda query: [library.contract(one).source.path.stem for one in library.search(query).contract_ids]
