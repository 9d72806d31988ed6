from pathlib import Path

import pytest

from zwar_env.games import PACKAGES


@pytest.fixture(scope="session")
def fixtures():
    return Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture(scope="session", params=list(PACKAGES))
def game(request):
    """The name of a game, with which its files in `fixtures` begin."""
    return request.param
