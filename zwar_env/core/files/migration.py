"""Saved fields, brought up to the structs of this release.

A struct gains only fields whose zero is right for what was saved without them.
"""

from typing import Any


def with_zeros(saved: Any, model: Any) -> Any:
    """`saved`, with a zero for each field, and each entry of an array, that only `model` has."""
    if isinstance(saved, dict) and isinstance(model, dict):
        return saved | {name: with_zeros(saved.get(name, _zero(part)), part) for name, part in model.items()}
    if isinstance(saved, list) and isinstance(model, list) and len(saved) <= len(model):
        padded = saved + [_zero(part) for part in model[len(saved) :]]
        return [with_zeros(entry, part) for entry, part in zip(padded, model, strict=True)]
    return saved


def shape_of(fields: Any) -> Any:
    """The names and the lengths of arrays, which are equal for fields of one struct."""
    if isinstance(fields, dict):
        return {name: shape_of(value) for name, value in fields.items()}
    return [shape_of(fields[0]), len(fields)] if isinstance(fields, list) else None


def _zero(model: Any) -> Any:
    """Empty, for `with_zeros` to fill."""
    return type(model)()
