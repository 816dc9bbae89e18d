import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from lexdesk.gui import theme


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    theme.follow_system(qapp)
