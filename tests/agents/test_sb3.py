"""The features extractor through which Stable-Baselines3 reads the entity view."""

from contextlib import closing

import numpy as np
import pytest

import zwar_env

torch = pytest.importorskip("torch")
MaskablePPO = pytest.importorskip("sb3_contrib").MaskablePPO

from zwar_agents.sb3 import EntityExtractor  # noqa: E402

IDS = ("ZWar/Heroes-v0", "ZWar/Plague-v0", "ZWar/Squad-v0", "ZWar/Skirmish-v0")


@pytest.mark.parametrize("env_id", IDS)
def test_it_learns_in_every_game_and_survives_a_save(env_id, tmp_path):
    network = {"features_extractor_class": EntityExtractor, "features_extractor_kwargs": {"features_dim": 8}}
    with closing(zwar_env.sb3_vec_env(env_id, num_envs=4, seed=0, view="entities")) as envs:
        model = MaskablePPO(
            "MultiInputPolicy", envs, n_steps=4, batch_size=16, n_epochs=1, seed=0, policy_kwargs=network
        )
        before = model.policy.features_extractor.tables[0].layer.weight.clone()
        model.learn(16).save(tmp_path / "model")
        seen = model.policy.obs_to_tensor(envs.reset())[0]
    assert not torch.equal(before, model.policy.features_extractor.tables[0].layer.weight)
    loaded = MaskablePPO.load(tmp_path / "model")
    assert torch.equal(loaded.policy.predict_values(seen), model.policy.predict_values(seen))


@pytest.fixture(scope="module")
def extractor():
    torch.manual_seed(0)
    with closing(zwar_env.sb3_vec_env(IDS[0], num_envs=1, view="entities")) as envs:
        return EntityExtractor(envs.observation_space, reach=6)


def features(extractor, entries):
    mask = torch.zeros(len(entries), extractor.offers.in_features)
    return extractor({"observation": torch.as_tensor(entries).float(), "action_mask": mask})


def test_features_do_not_depend_on_the_rest_of_the_batch(extractor):
    entities = zwar_env.observation_layout().entities
    lasts = [at for table in entities.tables.values() for at in range(table.stop - table.width, table.stop)]
    entries = np.diag(entities.high)[lasts]
    together = features(extractor, entries)
    assert len(together.unique(dim=0)) > len(entries) // 2
    for row in range(0, len(entries), 9):
        torch.testing.assert_close(features(extractor, entries[row : row + 1])[0], together[row])


def test_ids_are_embedded_flags_unpacked_and_counts_scaled(extractor):
    entities = zwar_env.observation_layout().entities
    slots = entities.tables["slots"]
    read = extractor.tables[list(entities.tables).index("slots")]

    def units(row=0, **columns):
        rows = torch.zeros(slots.rows, slots.width, 1, dtype=torch.int8)
        for name, value in columns.items():
            rows[row, slots.index(name)] = value
        return read(rows)[-1]

    def inputs(**columns):
        """The layer is linear, so the weights of a unit that fires have its inputs as their gradient."""
        (gradient,) = torch.autograd.grad(units(**columns).max(), read.layer.weight)
        return {at: gradient[unit, at].item() for unit, at in gradient.nonzero().tolist()}

    assert list(inputs(figure=3).values()) == [1]
    assert inputs(figure=3).keys().isdisjoint(inputs(figure=1) | inputs(figure=2))
    assert inputs(marks=3) == inputs(marks=1) | inputs(marks=2)
    assert list(inputs(dx=-63).values()) == pytest.approx([-1])
    torch.testing.assert_close(units(0, figure=3, dx=2), units(20, figure=3, dx=2))


def test_other_observations_are_refused(extractor):
    with (
        closing(zwar_env.sb3_vec_env(IDS[0], num_envs=1)) as envs,
        pytest.raises(ValueError, match="entities"),
    ):
        EntityExtractor(envs.observation_space)
    with pytest.raises(ValueError, match="norm_obs=False"):
        features(extractor, np.full((1, zwar_env.observation_layout().entities.size), 0.5))
