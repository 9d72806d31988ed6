from zwar_env.core.batch.supply import member_index
from zwar_env.core.checksums import digest
from zwar_env.core.digests import digest_bytes


def test_the_compiled_digest_is_pythons_at_every_length():
    text = "".join(chr(32 + index * index % 95) for index in range(400))
    for length in range(len(text)):
        assert digest_bytes(text[:length].encode()) == digest(text[:length])


def test_a_seed_draws_the_member_of_a_mix_by_its_digest():
    for seed in (0, 7, 2**52, 2**64 - 1):
        assert member_index(seed, 1000) == digest("member", seed) % 1000
