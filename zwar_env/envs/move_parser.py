"""Finding the one move that a piece of prose names."""

import re
from collections.abc import Collection, Iterable

from ..core.errors import IllegalMove
from ..core.squares import DIRECTIONS

_MARKED = re.compile(r"^\W*(?:final\s+)?(?:move|answer|action)\W*:(.+)$|<move>([^<]*)</move>", re.I | re.M)
_COMPASS = re.compile(r"\b(?:(north|south)[ -]?(east|west)?|(east|west))\b")
_SQUARE = r"[a-z]{1,2}[0-9]+(?:@[0-9]+)?(?:#[0-9]+)?"
_PLACE = f"(?:{_SQUARE}|{'|'.join(DIRECTIONS).lower()}|stairs)"
_END = r"(?![\w@#'-])"
_BARE = {"wait", "end", "pass"}  # moves that take no place, and are common words
LONGEST = 20_000  # characters of a reply that are read, from its end


def _plain(text: str, verb: str) -> str:
    """Lower case without emphasis, with "fire at e4" as "fire e4" and "north-east" as "ne"."""
    text = " ".join(re.sub(r'[`*"]|(?<!\w)\'|\'(?!\w)', " ", text.casefold()).split())
    text = _COMPASS.sub(lambda found: "".join(word[0] for word in found.groups() if word), text)
    return re.sub(rf"\b({verb}) (?:at|on|to)(?: the)? (?={_PLACE}\b)", r"\1 ", text)


def read_move(reply: str, legal: Collection[str], verbs: Iterable[str] = ()) -> str | None:
    """The one move in a reply, legal or not; None if it has none. IllegalMove if it has several.

    The last line that begins with "Move:" overrules all the rest. `verbs` are the game's, by which a move is
    known that is not legal now.
    """
    reply = reply[-LONGEST:]
    if marked := _MARKED.findall(reply):
        reply = "".join(marked[-1])
    known = {*verbs, *(move.casefold().split()[0] for move in legal)} - _BARE
    verb = f"(?:{'|'.join(map(re.escape, sorted(known))) or '(?!)'})"
    text = _plain(reply, verb)
    spans = {found.span(): found[0] for found in re.finditer(rf"\b{verb} {_PLACE}{_END}", text)}
    for move in legal:
        spans |= {
            found.span(): move
            for found in re.finditer(rf"(?<![\w-]){re.escape(_plain(move, verb))}{_END}", text)
        }
    whole = [
        move
        for span, move in sorted(spans.items())
        if not any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in spans)
    ]
    if len(named := list(dict.fromkeys(whole))) > 1:
        raise IllegalMove(f"the reply names several moves ({', '.join(named[:6])})")
    return named[0] if named else None
