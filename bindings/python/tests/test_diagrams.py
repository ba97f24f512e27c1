"""Graphs and trees can be read: no cost covers another, and no edge passes behind a box."""

import itertools
import random
import re
from xml.etree import ElementTree

import networkx
import pytest

from wanhua import Puzzle

SVG = "{http://www.w3.org/2000/svg}"
LETTER, HEIGHT = 7.8, 11


def homework(seed):
    """A graph of the size that is solved by hand, with names of several lengths."""
    rng = random.Random(seed)
    graph = networkx.gnm_random_graph(8, 14, seed=seed, directed=seed % 2)
    for edge in graph.edges.values():
        edge["weight"] = rng.randint(1, 30)
    return Puzzle.from_networkx(graph, 0, 7, label=lambda n: "N" * (n * 5 % 11) + str(n))


def hidden_points(figure):
    """The points of edges that lie inside a box."""
    root = ElementTree.fromstring(str(figure))
    rects = [rect for rect in root.iter(f"{SVG}rect") if rect.get("rx")]
    boxes = [[float(rect.get(key)) for key in ("x", "y", "width", "height")] for rect in rects]
    assert boxes
    for path in root.iter(f"{SVG}path"):
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))[:6]]
        start, control, end = (complex(*numbers[at : at + 2]) for at in (0, 2, 4))
        for t in (step / 50 for step in range(51)):
            at = (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end
            for x, y, width, height in boxes:
                if x + 4 < at.real < x + width - 4 and y + 4 < at.imag < y + height - 4:
                    yield at


@pytest.mark.parametrize("seed", range(40))
def test_no_cost_covers_another(seed):
    drawing = ElementTree.fromstring(str(homework(seed).graph()))
    # The costs come last. Each has a square patch behind it, as has the whole drawing.
    patches = [rect for rect in drawing.iter(f"{SVG}rect") if rect.get("rx") is None]
    costs = list(drawing.iter(f"{SVG}text"))[1 - len(patches) :]
    places = [(float(cost.get("x")), float(cost.get("y")), len(cost.text)) for cost in costs]
    assert len(places) >= 13
    for (x, y, letters), (x2, y2, letters2) in itertools.combinations(places, 2):
        assert abs(x - x2) >= (letters + letters2) * LETTER / 2 or abs(y - y2) >= HEIGHT


def test_no_edge_of_a_graph_passes_behind_a_box():
    tall = [networkx.star_graph(20), networkx.complete_graph(9)]
    puzzles = [Puzzle.from_networkx(graph, 0, 1, label="Town {}".format) for graph in tall]
    for puzzle in [*puzzles, *map(homework, range(20))]:
        assert not list(hidden_points(puzzle.graph()))


@pytest.mark.parametrize("algo", ["astar", "rbfs", "bidirectional", "ids"])
@pytest.mark.parametrize("name", ["romania", "412/503"])
def test_no_edge_of_a_tree_passes_behind_a_box(name, algo):
    assert not list(hidden_points(Puzzle(name).trace(algo=algo).tree()))


def test_a_label_keeps_its_lines():
    svg = str(Puzzle.from_functions("X.O\n.X.", lambda _: [], goal="").graph())
    assert ">X.O<" in svg and ">.X.<" in svg
