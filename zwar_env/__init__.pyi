from .core.errors import IllegalMove as IllegalMove
from .core.errors import ScenarioError as ScenarioError
from .core.seeds import evaluation_seeds as evaluation_seeds
from .envs.registry import register_game as register_game
from .envs.registry import sb3_vec_env as sb3_vec_env
from .envs.runner.spaces import observation_layout as observation_layout
from .envs.text import TextWrapper as TextWrapper
from .envs.vector import all_seats_vec_env as all_seats_vec_env
from .envs.zoo import aec_env as aec_env
from .envs.zoo import parallel_env as parallel_env
from .game.game import Game as Game
from .game.players import Policy as Policy
from .game.players import register_policy_resolver as register_policy_resolver
from .game.positions import Positions as Positions
from .games import load_level as load_level
from .games import scenarios as scenarios

__version__: str
