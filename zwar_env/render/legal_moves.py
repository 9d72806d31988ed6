"""The legal moves, for a player who reads: a person or a language model."""

from ..game.game import Game


def moves_text(game: Game) -> str:
    """The legal moves, one a line, each with where it leads, its cost and its odds."""
    details = game.move_details()
    width = max(map(len, details), default=0)
    lines = []
    for move, about in details.items():
        square = about.square if about.square and about.square not in move else None
        lines.append(f"  {move:{width}}  {'; '.join(filter(None, (square, about.text)))}".rstrip())
    return "\n".join(lines)
