import pytest

from tests.support.deals import DEALS
from tests.support.libraries import library_with


@pytest.fixture
def library(tmp_path):
    with library_with(tmp_path, DEALS) as opened:
        opened.companies.set_own(["Acme Tools"])
        yield opened


@pytest.fixture(scope="module")
def unchanged(tmp_path_factory):
    with library_with(tmp_path_factory.mktemp("deals"), DEALS) as opened:
        opened.companies.set_own(["Acme Tools"])
        yield opened
