"""Sends many small modules as one script, with no build step.

Fetched one by one, the pad's modules cost half as much again in headers and lost compression, and
a phone that loses its signal half way has half a pad.
"""

import posixpath
import re
from collections.abc import Mapping

_COMMENTS_AND_INDENTS = re.compile(r"/\*.*?\*/|^[ \t]*//[^\n]*|^[ \t]+", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r'^import \{\s*\w+(?:,\s*\w+)*,?\s*\} from "(\.[^"]+)";\n?', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=const |class |function |async function )", re.MULTILINE)
_DECLARED = re.compile(
    r"^(?:export )?(?:const|let|class|function|async function) (\w+)", re.MULTILINE
)
# A string is kept whole, and so is the rest of a line from where a template or pattern may begin.
_TEXT_OR_IDLE_SPACE = re.compile(
    r"""("(?:[^"\\\n]|\\.)*"|['`/].*)| ?([,{}]|=>|[!=]==|&&|\|\||\?\??) ?| (=) |(:) """
)
_IDLE_BREAK = re.compile(r"(?<=[{(\[,;])\n|\n(?=[})\]])")
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def slimmed(source: str) -> str:
    """Without comments, which hold the types. No string may hold a comment's opening."""
    return "\n".join(filter(str.strip, _COMMENTS_AND_INDENTS.sub("", source).splitlines()))


def tightened(source: str) -> str:
    """Without the line breaks and spaces that are sure to mean nothing, in a script or styles."""
    return _IDLE_BREAK.sub("", _TEXT_OR_IDLE_SPACE.sub(r"\1\2\3\4", source))


def linked(entry: str, sources: Mapping[str, str]) -> str:
    """Each module after those that it imports. They share one scope, so no name may be in two."""
    bodies: dict[str, str] = {}
    owners: dict[str, str] = {}

    def link(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ValueError(f"{name} imports itself by way of {importers[-1]}")
        if name in bodies:
            return
        for other in _IMPORT.findall(sources[name]):
            link(
                posixpath.normpath(posixpath.join(posixpath.dirname(name), other)),
                (*importers, name),
            )
        for declared in _DECLARED.findall(sources[name]):
            if owners.setdefault(declared, name) != name:
                raise ValueError(f"{name} and {owners[declared]} both declare {declared}")
        bodies[name] = _EXPORT.sub("", _IMPORT.sub("", sources[name]))
        if unsupported := _UNSUPPORTED.search(bodies[name]):
            raise ValueError(f"{name}: cannot link “{unsupported[0]}”")

    link(entry, ())
    return "\n".join(bodies.values())
