"""Finding the one move that a piece of prose names."""

import re
from collections.abc import Collection

from zwar_env.core.errors import IllegalMove
from zwar_env.core.squares import DIRECTIONS
from zwar_env.zwar.causes import NEEDS

_MARKED = re.compile(r"^\W*(?:final\s+)?(?:move|answer|action)\W*:(.+)$|<move>([^<]*)</move>", re.I | re.M)
_COMPASS = re.compile(r"\b(?:(north|south)[ -]?(east|west)?|(east|west))\b")
_SQUARE = r"[a-z]{1,2}[0-9]+(?:@[0-9]+)?(?:#[0-9]+)?"
_PLACE = f"(?:{_SQUARE}|{'|'.join(DIRECTIONS).lower()}|stairs)"
_VERB = f"(?:{'|'.join([*NEEDS, 'place', 'control', 'drop', 'activate'])})"
_FILLER = re.compile(rf"\b({_VERB}) (?:at|on|to)(?: the)? (?={_PLACE}\b)")
_END = r"(?![\w@#'-])"
_ATTEMPT = re.compile(rf"\b{_VERB} {_PLACE}{_END}")
LONGEST = 20_000  # characters of a reply that are read, from its end


def _plain(text: str) -> str:
    """Lower case without emphasis, with "fire at e4" as "fire e4" and "north-east" as "ne"."""
    text = " ".join(re.sub(r'[`*"]|(?<!\w)\'|\'(?!\w)', " ", text.casefold()).split())
    text = _COMPASS.sub(lambda found: "".join(word[0] for word in found.groups() if word), text)
    return _FILLER.sub(r"\1 ", text)


def read_move(reply: str, legal: Collection[str]) -> str | None:
    """The one move in a reply, legal or not; None if it has none. IllegalMove if it has several.

    The last line that begins with "Move:" overrules all the rest.
    """
    reply = reply[-LONGEST:]
    if marked := _MARKED.findall(reply):
        reply = "".join(marked[-1])
    text = _plain(reply)
    spans = {found.span(): found[0] for found in _ATTEMPT.finditer(text)}
    for move in legal:
        spans |= {
            found.span(): move for found in re.finditer(rf"(?<![\w-]){re.escape(_plain(move))}{_END}", text)
        }
    whole = [
        move
        for span, move in sorted(spans.items())
        if not any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in spans)
    ]
    if len(named := list(dict.fromkeys(whole))) > 1:
        raise IllegalMove(f"the reply names several moves ({', '.join(named[:6])})")
    return named[0] if named else None
