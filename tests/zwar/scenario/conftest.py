import re
from pathlib import Path

import pytest

from zwar_env.core.errors import ScenarioError
from zwar_env.zwar.level import ZWarLevel
from zwar_env.zwar.scenario import load_scenario

# Room 1 is a1 to b2, and room 2 is f1 and f2. Door 0 is c1 W, and door 1 is f2 W.
OFFICE = """
+-+-+-+-+-+-+
|r rD. . .|r|
+ + + + + + +
|r r|. . .Dr|
+-+-+ + + +-+
|# #|. . . .|
+-+-+-+-+-+-+
"""


@pytest.fixture
def office():
    """A small valid scenario, with some keys replaced."""
    return lambda **keys: {"map": OFFICE, "heroes": [{"name": "sam", "at": "d2"}], **keys}


@pytest.fixture
def compiled():
    """The Mission struct that a scenario fills, read back."""
    return lambda source, **options: ZWarLevel([load_scenario(source, **options)]).missions[0].describe()


@pytest.fixture
def refusal():
    """The message with which a scenario is refused."""

    def message(source, **options):
        with pytest.raises(ScenarioError) as error:
            load_scenario(source, **options)
        return str(error.value)

    return message


@pytest.fixture(scope="session")
def examples():
    """The TOML blocks of the manual: the complete mission, the hunt, and the cards."""
    page = (Path(__file__).parents[3] / "docs" / "missions.md").read_text(encoding="utf-8")
    return re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
