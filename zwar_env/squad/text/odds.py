"""The exact odds of an attack's dice."""

from fractions import Fraction

D12, HIT_MARGIN = 12, 3


def chance(number: int) -> Fraction:
    """Of rolling the number or more."""
    return Fraction(min(max(D12 + 1 - number, 0), D12), D12)


def attack_odds(number: int, dice: int, hits_left: int, staggers: bool) -> dict[str, Fraction]:
    """Of the best that befalls the target: "kill", "stun", a "hit" that does neither, or "miss"."""
    hit = chance(number + HIT_MARGIN)
    faces = {(1, staggers): hit, (0, True): chance(number) - hit, (0, False): 1 - chance(number)}
    states = {(0, False): Fraction(1)}
    for _ in range(dice):
        after: dict[tuple[int, bool], Fraction] = {}
        for (hits, stunned), before in states.items():
            for (more, stuns), share in faces.items():
                state = hits + more, stunned or stuns
                after[state] = after.get(state, 0) + before * share
        states = after
    odds = dict.fromkeys(("kill", "stun", *["hit"] * (hits_left > 1), "miss"), Fraction(0))
    for (hits, stunned), share in states.items():
        odds["kill" if hits >= hits_left else "stun" if stunned else "hit" if hits else "miss"] += share
    return odds


def any_die(dice: int) -> Fraction:
    """That one given face comes up at least once."""
    return 1 - Fraction(D12 - 1, D12) ** dice
