"""Positions as people read them, drawn from snapshots alone.

As text, with no extra: `text` for Z War One, on the `grid` that the kit's text shares; `briefing`; `changes`.
As pictures, through `pictures`: `board` and `panel` for Z War One, and `site` and `roster` for the kit.
"""
