"""Sends many small modules as one script, with no build step.

Fetched one by one, the pad's modules cost half as much again in headers and lost compression, and
a phone that loses its signal half way has half a pad.
"""

import posixpath
import re
from collections.abc import Mapping
from itertools import product
from string import ascii_letters, ascii_uppercase

_COMMENTS_AND_INDENTS = re.compile(r"/\*.*?\*/|^[ \t]*//[^\n]*|^[ \t]+", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r'^import \{\s*\w+(?:,\s*\w+)*,?\s*\} from "(\.[^"]+)";\n?', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=const |class |function |async function )", re.MULTILINE)
_DECLARED = re.compile(
    r"^(?:export )?(?:const|let|class|function|async function) (\w+)", re.MULTILINE
)
_STRING = r'''"(?:[^"\\\n]|\\.)*"'''
# The formatter puts a space after a slash that divides, so any other slash begins a pattern.
_PATTERN = r"/(?![ =])(?:\\.|\[(?:\\.|[^]\n])*]|[^/\n])+/"
_NEEDED_SPACE = r"(?<=[\w$])\s(?=[\w$#])|(?<=[+-])\s(?=[+-])"
# Templates may nest, so everything up to a line's last backtick is kept.
_KEPT_OR_IDLE_IN_SCRIPTS = re.compile(
    rf"({_STRING}|'.*'|`.*`|{_PATTERN}|{_NEEDED_SPACE})|,\s*(?=[)\]}}])|;\s*(?=}})|\s"
)
_KEPT_OR_IDLE_IN_STYLES = re.compile(rf"({_STRING})|;?\s*(}})\s*|\s*([{{;,])\s*|(:)\s")
_WORD = re.compile(r"\w+")
_DECLARED_ANYWHERE = re.compile(r"(?:\b(?:const|let|class|function) |\.#)(\w+)")
_COMPOUND = re.compile(r"\w[A-Z_]")
_MAYBE_NO_VARIABLE = re.compile(rf"{_STRING}|(?<!\.)\.\w+|(?<=[{{,])\w+(?=[:,}}])")
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def slimmed(source: str) -> str:
    """Without comments, which hold the types. No string may hold a comment's opening."""
    return "\n".join(filter(str.strip, _COMMENTS_AND_INDENTS.sub("", source).splitlines()))


def tightened_script(source: str) -> str:
    """Without spaces and line breaks. Every statement must end in its semicolon."""
    return _KEPT_OR_IDLE_IN_SCRIPTS.sub(r"\1", source)


def tightened_styles(source: str) -> str:
    return _KEPT_OR_IDLE_IN_STYLES.sub(r"\1\2\3\4", source)


def with_short_names(script: str) -> str:
    """Shortens the camelCase and UPPER_CASE names that a tightened script declares.

    No prose has such words. One that may also be a property, or is quoted, is left alone.
    """
    words = dict.fromkeys(_WORD.findall(script))
    unsure = set(_WORD.findall(" ".join(_MAYBE_NO_VARIABLE.findall(script))))
    declared = {
        name for name in _DECLARED_ANYWHERE.findall(script) if _COMPOUND.search(name)
    } - unsure
    pairs = map("".join, product(ascii_uppercase, ascii_letters))
    unused = (pair for pair in pairs if pair not in words)
    short = dict(zip((word for word in words if word in declared), unused, strict=False))
    return _WORD.sub(lambda word: short.get(word[0], word[0]), script)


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
