from dataclasses import replace

import pytest

from tests.support.sign_up import signed_up


@pytest.fixture
def settings(settings):
    return replace(settings, open_sign_up=True)


@pytest.fixture
def founder(new_phone):
    """The first member of a group called Club, which has the number 2."""
    return signed_up(new_phone())
