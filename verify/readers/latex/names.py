"""The names that a display may use, and how LaTeX spells them."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from proofaudit.verify.documents.setting import declared_name
from proofaudit.verify.language.expr import Expr, subterms
from proofaudit.verify.language.grammar import parse
from proofaudit.verify.language.printer import GREEK
from proofaudit.verify.language.scope import spelling
from proofaudit.verify.readers.files import FileError
from proofaudit.verify.readers.latex.tokens import Item, upright

_VARIANTS = {f"var{name}": name for name in ("epsilon", "phi", "theta", "rho", "sigma", "kappa")}
_LETTERS = {*GREEK.values(), *_VARIANTS, "pi", "ell", "Upsilon"}
ACCENTS = {r"\hat": "hat", r"\tilde": "tilde", r"\bar": "bar", r"\mathcal": "cal"}


class Definition(NamedTuple):
    text: str
    arity: int
    mentions: frozenset[str]  # other names, by their spelling


def definition(text: str) -> tuple[str, Definition]:
    name, listed, body = parse(text, "let").tree.children
    parameters = {spelling(str(parameter)) for parameter in getattr(listed, "children", ())}
    words = body.scan_values(lambda _: True) if hasattr(body, "scan_values") else [body]
    mentions = frozenset(spelling(str(word)) for word in words if word is not None)
    return str(name), Definition(text, len(parameters), mentions - parameters)


def letter(item: Item | None) -> str:
    """The name of a letter, a Greek letter or an upright word; or nothing."""
    text = item.text if item else ""
    if len(text) == 1 and text.isascii() and text.isalpha():
        return text
    return text[1:] if text[:1] == "\\" and text[1:] in _LETTERS else upright(text)


def index_name(index: str) -> str:
    """A subscript as part of a name: `k-1` is `km1`, and `i,j` is `i_j`."""
    return index.translate(str.maketrans({"-": "m", "+": "p", ",": "_", " ": ""}))


class Definitions:
    """The `let`s in force."""

    def __init__(self) -> None:
        self.by_name: dict[str, Definition] = {}
        self.by_spelling: dict[str, set[str]] = {}

    def add(self, text: str) -> str:
        name, self.by_name[name] = definition(text)
        self.by_spelling.setdefault(spelling(name), set()).add(name)
        return name

    def remove(self, written: str) -> None:
        for name in self.by_spelling.pop(spelling(written), ()):
            del self.by_name[name]


class Names:
    """One display's variables, and the definitions in force there."""

    def __init__(self, lets: Definitions, domains: Iterable[str]) -> None:
        self._lets = lets
        self._variables = {declared_name(line, "domain") for line in domains}
        self._typed: dict[str, str] = {}
        self._indices: dict[str, set[str]] = {}
        self.first_use: dict[str, Item] = {}
        self.called: set[str] = set()  # those that a bracket follows

    def declared(self, written: str) -> str | None:
        """The declared name that `written` stands for: itself, or else its one other spelling."""
        stem, mark, rest = written.partition("_")
        for name in (written, _VARIANTS.get(stem, stem) + mark + rest):
            if name in self._variables or name in self._lets.by_name:
                return name
            twins = {other for other in self._variables if spelling(other) == spelling(name)}
            twins |= self._lets.by_spelling.get(spelling(name), set())
            if len(twins) == 1:
                return twins.pop()
        return None

    def arity(self, written: str) -> int:
        name = self.declared(written)
        return 0 if name is None or name in self._variables else self._lets.by_name[name].arity

    def use(self, written: str, typed: str, item: Item, indices: Iterable[str] = ()) -> str:
        """Record a symbol, and give its name in the claim."""
        name = self.declared(written) or written
        if self._typed.setdefault(name, typed) != typed:
            cause = f"{self._typed[name]} and {typed} would both be read as '{name}'"
            raise FileError(item.place, cause)
        self.first_use.setdefault(name, item)
        self._indices.setdefault(spelling(name), set()).update(map(spelling, indices))
        return name

    def reach(self, words: Iterable[str]) -> Mapping[str, Definition]:
        """The definitions that these names need, directly or not."""
        found: dict[str, Definition] = {}
        pending = [spelling(word) for word in words]
        while pending:
            for name in sorted(self._lets.by_spelling.get(pending.pop(), ())):
                if name not in found and name not in self._variables:
                    found[name] = self._lets.by_name[name]
                    pending += sorted(found[name].mentions)
        return found

    def check_bound(self, name: str, body: Expr, binder: Item) -> None:
        """Refuse a symbol that varies with a bound variable on paper, but would be held fixed."""
        words = {part.name or part.op for part in subterms(body, bodies=True)} - {name}
        for word in sorted(words):
            hidden = set(self._indices.get(spelling(word), ()))
            hidden = hidden.union(*(let.mentions for let in self.reach([word]).values()))
            if spelling(name) in hidden:
                stem = re.sub(r"_.*", "", word)
                raise FileError(
                    binder.place,
                    f"'{word}' depends on the bound variable '{name}'; "
                    f"define it as a function of it: '% audit: let {stem}({name}) = ...'",
                )

    def check_known(self, side: Expr) -> None:
        for name, item in self.first_use.items():
            if name in side.free and self.declared(name) is None:
                raise FileError(item.place, self.unknown(name))

    def unknown(self, name: str) -> str:
        if name not in self.called:
            return f"unknown name '{name}'; declare it with '% audit: for {name} in ...' or 'let'"
        if name in ("O", "o", "Omega", "omega", "Theta", "O_cal", "O_tilde"):
            return f"asymptotic notation, {name}(...), is not supported: it hides a constant"
        return (
            f"unknown name '{name}'; define a function with '% audit: let {name}(x) = ...', "
            "or a factor with 'for' or 'let'"
        )
