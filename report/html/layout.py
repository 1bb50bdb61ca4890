"""A directed graph laid out in columns, with what is used to the left of what uses it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

_COLUMN_GAP, _ROW_GAP, _MARGIN, _LANE = 46, 10, 4, 2
_SWEEPS = 8

Needs = Mapping[str, Sequence[str]]
_Neighbours = dict[Hashable, list[Hashable]]


@dataclass(frozen=True)
class Box:
    name: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Arrow:
    """The path runs from left to right. In a cycle, the right end may be the one that is used."""

    left: str
    right: str
    path: str
    forward: bool
    backward: bool


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    boxes: list[Box]
    arrows: list[Arrow]


def lay_out(needs: Needs, widths: Mapping[str, float], height: float) -> Drawing:
    """An arrow that a longer path implies is left out."""
    order = _used_first(needs)
    edges = _essential_edges(needs, order)
    column = _columns(order, edges)
    # An edge takes a thin lane in each column that it crosses.
    routes: list[list[Hashable]] = [
        [a, *((a, b, k) for k in range(column[a] + 1, column[b])), b] for a, b in edges
    ]
    columns: list[list[Hashable]] = [[] for _ in range(max(column.values()) + 1)]
    for name in order:
        columns[column[name]].append(name)
    for (a, _), route in zip(edges, routes, strict=True):
        for offset, lane in enumerate(route[1:-1], 1):
            columns[column[a] + offset].append(lane)
    sizes = {item: height if item in needs else _LANE for items in columns for item in items}
    middle = _rows(columns, routes, sizes)
    spans: dict[Hashable, tuple[float, float]] = {}
    x = float(_MARGIN)
    for items in columns:
        width = max(widths[item] for item in items if isinstance(item, str))
        spans |= dict.fromkeys(items, (x, x + width))
        x += width + _COLUMN_GAP
    boxes = [
        Box(
            name, spans[name][0], middle[name] - height / 2, spans[name][1] - spans[name][0], height
        )
        for name in needs
    ]
    arrows = [
        Arrow(a, b, _path(route, spans, middle), a in needs[b], b in needs[a])
        for (a, b), route in zip(edges, routes, strict=True)
    ]
    bottom = max(middle[item] + sizes[item] / 2 for item in middle)
    return Drawing(x - _COLUMN_GAP + _MARGIN, bottom + _MARGIN, boxes, arrows)


def _used_first(needs: Needs) -> list[str]:
    """Depth first, so that a cycle is cut at the edge that closes it."""
    order: list[str] = []
    seen: set[str] = set()
    pending = [(name, False) for name in reversed(list(needs))]
    while pending:
        name, ready = pending.pop()
        if ready:
            order.append(name)
        elif name not in seen:
            seen.add(name)
            pending += [(name, True), *((used, False) for used in reversed(needs[name]))]
    return order


def _essential_edges(needs: Needs, order: list[str]) -> list[tuple[str, str]]:
    rank = {name: index for index, name in enumerate(order)}
    below: dict[str, set[str]] = {}
    edges: dict[tuple[str, str], None] = {}
    for name in order:
        earlier = [used for used in needs[name] if rank[used] < rank[name]]
        implied = set().union(*(below[used] for used in earlier))
        below[name] = implied.union(earlier)
        edges |= dict.fromkeys((used, name) for used in earlier if used not in implied)
        edges |= dict.fromkeys((name, used) for used in needs[name] if rank[used] > rank[name])
    return sorted(edges, key=lambda edge: rank[edge[1]])


def _columns(order: list[str], edges: list[tuple[str, str]]) -> dict[str, int]:
    """As far left as its needs allow; then up against the first thing that uses it."""
    column = dict.fromkeys(order, 0)
    users = defaultdict(list)
    for used, user in edges:
        column[user] = max(column[user], column[used] + 1)
        users[used].append(user)
    for name in reversed(order):
        column[name] = min((column[user] - 1 for user in users[name]), default=column[name])
    return column


def _rows(
    columns: list[list[Hashable]], routes: list[list[Hashable]], sizes: Mapping[Hashable, float]
) -> dict[Hashable, float]:
    """Sweep to and fro, putting each item level with its neighbours in the column before."""
    lefts: _Neighbours = defaultdict(list)
    rights: _Neighbours = defaultdict(list)
    for a, b in (pair for route in routes for pair in pairwise(route)):
        lefts[b].append(a)
        rights[a].append(b)
    middle = dict.fromkeys(sizes, 0.0)
    for sweep in range(_SWEEPS):
        neighbours = lefts if sweep % 2 else rights
        for items in columns if sweep % 2 else reversed(columns):
            wanted = {item: fmean(middle[n] for n in neighbours[item] or [item]) for item in items}
            items.sort(key=wanted.__getitem__)
            middle |= _stacked(items, wanted, sizes)
    top = min(middle[item] - sizes[item] / 2 for item in middle)
    return {item: round(place - top + _MARGIN) for item, place in middle.items()}


def _stacked(
    items: list[Hashable], wanted: Mapping[Hashable, float], sizes: Mapping[Hashable, float]
) -> dict[Hashable, float]:
    """The nearest places at which the items do not overlap: those that would are moved as one."""
    offsets = [0.0]
    for above, item in pairwise(items):
        offsets.append(offsets[-1] + (sizes[above] + sizes[item]) / 2 + _ROW_GAP)
    groups: list[list[float]] = []
    for item, offset in zip(items, offsets, strict=True):
        groups.append([wanted[item] - offset])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    shifts = [shift for group in groups for shift in [fmean(group)] * len(group)]
    return {item: at + shift for item, at, shift in zip(items, offsets, shifts, strict=True)}


def _path(
    route: list[Hashable],
    spans: Mapping[Hashable, tuple[float, float]],
    middle: Mapping[Hashable, float],
) -> str:
    path = f"M{spans[route[0]][1]:g},{middle[route[0]]}"
    for a, b in pairwise(route):
        half = (spans[a][1] + spans[b][0]) / 2
        path += f"H{spans[a][1]:g}C{half:g},{middle[a]} {half:g},{middle[b]} "
        path += f"{spans[b][0] - 6:g},{middle[b]}h6"
    return path
