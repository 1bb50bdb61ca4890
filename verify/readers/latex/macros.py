"""A file's own macros. They are substituted as text, and nothing in them is run."""

import re
from collections import ChainMap
from typing import NamedTuple

from proofaudit.verify.readers.files import FileError
from proofaudit.verify.readers.latex.tokens import Stream, Token, is_digit, spelled, tokenize

MAX_DEPTH = 60
MAX_TOKENS = 50_000

_COMMANDS = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"}
_DEFS = {r"\def", r"\gdef", r"\edef", r"\xdef"}
_XPARSE = {rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare")}
_ENVIRONMENTS = {r"\newenvironment", r"\renewenvironment"}
_OTHERS = {r"\let", r"\DeclareMathOperator", r"\DeclarePairedDelimiter"}
DEFINERS = _COMMANDS | _DEFS | _XPARSE | _ENVIRONMENTS | _OTHERS
SIZES = {rf"\{size}" for size in ("big", "Big", "bigg", "Bigg")}
# Packages redefine these, but they never print mathematics.
_KEPT = re.compile(r"\\(label|nonumber|notag|footnote|(eq|c|C|auto)?ref|cite[pt]?|small)")
_BUILT_IN = -1  # as a token's depth: the command that LaTeX has, whatever was defined since


class Macro(NamedTuple):
    body: tuple[Token, ...] = ()
    arity: int = 0
    default: tuple[Token, ...] | None = None  # of an optional first argument
    sized: bool = False  # takes a star or a size, as paired delimiters do
    refusal: str = ""  # why it cannot be used


class Macros:
    """The definitions in force, which end with their group as in TeX."""

    def __init__(self) -> None:
        self._table: ChainMap[str, Macro] = ChainMap()

    def get(self, token: Token) -> Macro | None:
        return None if token.depth == _BUILT_IN else self._table.get(token.text)

    def enter(self) -> None:
        self._table.maps.insert(0, {})

    def leave(self, *, surely: bool) -> None:
        """Braces that are a command's argument may or may not be a group."""
        if len(self._table.maps) > 1:
            for name in self._table.maps.pop(0):
                if not surely:
                    self._table[name] = Macro(refusal="is defined inside another command")

    def define(self, definer: Token, stream: Stream, *, conditional: bool = False) -> None:
        """Read the definition that `definer` begins."""
        stream.skip("*")
        name = spelled(stream.argument(definer))
        macro = self._read(definer, stream)
        if definer.text in _ENVIRONMENTS or not name.startswith("\\") or _KEPT.fullmatch(name):
            return
        if name in self._table:
            if "provide" in definer.text.lower():
                return
            if conditional or definer.text == r"\newcommand":
                same = spelled(self._table[name].body) == spelled(macro.body)
                macro = macro if same else Macro(refusal="has two definitions")
        is_global = definer.text in (r"\gdef", r"\xdef")
        for scope in self._table.maps if is_global else self._table.maps[:1]:
            scope[name] = macro

    def _read(self, definer: Token, stream: Stream) -> Macro:
        if definer.text == r"\let":
            stream.skip("=")
            target = [next(iter(stream), definer)]
            return self.get(target[0]) or Macro((target[0]._replace(depth=_BUILT_IN),))
        if definer.text == r"\DeclareMathOperator":
            return _template(definer, r"\operatorname{#1}", stream.argument(definer))
        if definer.text == r"\DeclarePairedDelimiter":
            ends = stream.argument(definer), stream.argument(definer)
            return _template(definer, r"\left#1##1\right#2", *ends)._replace(arity=1, sized=True)
        if definer.text in _DEFS:
            return _read_def(definer, stream)
        if definer.text in _XPARSE:
            kinds, body = (
                spelled(stream.argument(definer)).replace(" ", ""),
                stream.argument(definer),
            )
            refusal = "has arguments of a kind that is not supported" if kinds.strip("m") else ""
            return Macro(tuple(body), len(kinds), refusal=refusal)
        count, default = spelled(stream.optional(definer) or ()) or "0", stream.optional(definer)
        body = stream.argument(definer)
        if definer.text in _ENVIRONMENTS:
            stream.argument(definer)
        if not is_digit(count):
            return Macro(refusal="has a bad number of arguments")
        return Macro(tuple(body), int(count), None if default is None else tuple(default))

    def call(self, token: Token, macro: Macro, stream: Stream) -> int:
        """Put the macro's text in front of the stream, and return its length."""
        if macro.refusal:
            raise FileError(token.place, f"the macro {token.text} {macro.refusal}")
        if token.depth > MAX_DEPTH:
            raise FileError(token.place, f"the macro {token.text} is recursive")
        arguments: list[list[Token]] = []
        if macro.sized and not stream.skip("*") and stream.peek(1) in SIZES:
            stream.optional(token)
        if macro.default is not None:
            given = stream.optional(token)
            arguments.append(_moved(macro.default, token) if given is None else given)
        arguments += [stream.argument(token) for _ in range(macro.arity - len(arguments))]
        text = _filled(_moved(macro.body, token), arguments, token)
        if text:
            text[0] = text[0]._replace(gap=token.gap, spills=token.spills or len(text) > 1)
        stream.push(text)
        return len(text)

    def expand(self, tokens: list[Token]) -> list[Token]:
        """A display with every macro replaced. Definitions inside it end with it."""
        stream, expanded, made = Stream(tokens), [], 0
        self.enter()
        try:
            for token in stream:
                if macro := self.get(token):
                    made += 1 + self.call(token, macro, stream)
                    if made > MAX_TOKENS:
                        cause = f"the macro {token.text} is recursive, or expands too far"
                        raise FileError(token.place, cause)
                elif token.text in DEFINERS:
                    self.define(token, stream)
                else:
                    expanded.append(token)
        finally:
            self.leave(surely=True)
        return expanded


def _read_def(definer: Token, stream: Stream) -> Macro:
    parameters = "".join(token.text for token in stream.until("{", definer))
    body, arity = tuple(stream.until("}", definer)), len(parameters) // 2
    if parameters != "".join(f"#{index + 1}" for index in range(arity)):
        return Macro(refusal="has delimited arguments, which are not supported")
    if definer.text in (r"\edef", r"\xdef"):
        return Macro(refusal=f"is made by {definer.text}, which is not supported")
    return Macro(body, arity)


def _template(definer: Token, text: str, *arguments: list[Token]) -> Macro:
    return Macro(tuple(_filled(list(tokenize(text, *definer.place)), list(arguments), definer)))


def _moved(body: tuple[Token, ...], call: Token) -> list[Token]:
    return [
        token._replace(place=call.place, depth=token.depth if token.depth < 0 else call.depth + 1)
        for token in body
    ]


def _filled(body: list[Token], arguments: list[list[Token]], call: Token) -> list[Token]:
    filled: list[Token] = []
    tokens = iter(body)
    for token in tokens:
        index = next(tokens, token).text if token.text == "#" else "#"
        if index == "#":
            filled.append(token)
        elif is_digit(index) and 0 < int(index) <= len(arguments):
            filled += arguments[int(index) - 1]
        else:
            raise FileError(call.place, f"the macro {call.text} has no argument #{index}")
        if len(filled) > MAX_TOKENS:
            raise FileError(call.place, f"the macro {call.text} is recursive, or expands too far")
    return filled
