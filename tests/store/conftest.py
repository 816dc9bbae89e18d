import pytest

from tests.support.rooms import Room


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path)
    yield room
    room.library.close()
