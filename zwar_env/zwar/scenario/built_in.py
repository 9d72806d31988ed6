"""The built-in cards and tables, as the files of data/ give them."""

from functools import partial

from zwar_env.game.cards import read_data

card_data = partial(read_data, "zwar_env.zwar")
