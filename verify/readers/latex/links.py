"""A display as links of chains, in the claim language."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofaudit.verify.language.claim import Comparison
from proofaudit.verify.language.scope import MAX_DEPTH, MAX_SIZE
from proofaudit.verify.readers.files import FileError, Place
from proofaudit.verify.readers.latex.cleanup import RELATIONS, clean
from proofaudit.verify.readers.latex.fences import fenced, source
from proofaudit.verify.readers.latex.formula import Formula
from proofaudit.verify.readers.latex.names import Names
from proofaudit.verify.readers.latex.rows import Chain, chains
from proofaudit.verify.readers.latex.tokens import Token, upright

MAX_LENGTH = 20_000


class Link(NamedTuple):
    comparison: Comparison
    place: Place  # of its relation
    formula: str  # as typed, less the typography
    remark: str  # what was set aside


def read_links(tokens: Sequence[Token], environment: str, names: Names, place: Place) -> list[Link]:
    """All of a display, or an error: half a chain would look like the whole."""
    if len(tokens) > MAX_LENGTH:
        raise FileError(place, f"this display is too long: over {MAX_LENGTH:,} tokens")
    try:
        found = chains(clean(list(tokens)), environment)
        links = [link for chain in found for link in _links(chain, names)]
    except RecursionError:
        raise FileError(place, "this display nests too deeply") from None
    if not links:
        raise FileError(place, "this display is empty")
    return links


def _links(chain: Chain, names: Names) -> Iterator[Link]:
    items = fenced(chain.items)
    cuts = [index for index, item in enumerate(items) if item.text in RELATIONS]
    if cuts[:1] == [0]:
        raise FileError(items[0].place, "this chain has no left side")
    spans = list(zip([-1, *cuts], [*cuts, len(items)], strict=True))
    sides = [
        Formula(items[start + 1 : end], items[max(0, start)].place, names).whole()
        for start, end in spans
    ]
    if not cuts:
        raise FileError(items[0].place, f"'{source(items)}' compares nothing")
    for remark in chain.remarks.values():
        if names.declared(upright(remark.partition("}")[0] + "}")):
            raise FileError(
                items[-1].place, rf"'{remark}' may be a factor or a remark; write \cdot"
            )
    for side in sides:
        if side.size > MAX_SIZE or side.depth > MAX_DEPTH:
            raise FileError(items[0].place, "this formula is too long, or nests too deeply")
        names.check_known(side)
    for index, cut in enumerate(cuts):
        yield Link(
            Comparison(sides[index], RELATIONS[items[cut].text], sides[index + 1]),
            items[cut].place,
            source(items[spans[index][0] + 1 : spans[index + 1][1]], limit=None),
            chain.remarks.get(index, ""),
        )
