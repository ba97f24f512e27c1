"""What the manual says: its examples, the command, and the move from tcod."""

import ast
import doctest
import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import manual
import numpy as np
import pytest
import tcod.path
from oracle import ROOT

import wanhua

COMMAND = Path(sysconfig.get_path("scripts")) / "wanhua"


@pytest.mark.parametrize(
    "page",
    [
        "../README",
        "any-grid",
        "python",
        "python-frames",
        "python-search",
        "python-tcod",
        "python-teaching",
    ],
)
def test_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert manual.passes(ROOT / "docs" / f"{page}.md")


def test_docstrings():
    assert doctest.testmod(wanhua) == (0, 3)
    for name in set(wanhua.__all__) - {"__version__"}:
        thing = getattr(wanhua, name)
        members = vars(thing).items() if isinstance(thing, type) else []
        assert thing.__doc__, name
        assert [key for key, member in members if key[0] != "_" and not member.__doc__] == []


def test_the_stubs_have_the_options_of_the_engine():
    stubs = ast.parse(Path(wanhua.__file__).with_name("_wanhua.pyi").read_text())
    classes = {node.name: node for node in stubs.body if isinstance(node, ast.ClassDef)}

    def keys(name):
        inherited = [keys(base.id) for base in classes[name].bases if base.id != "TypedDict"]
        own = {line.target.id for line in classes[name].body if isinstance(line, ast.AnnAssign)}
        return own.union(*inherited)

    methods = [node for node in classes["Grid"].body if isinstance(node, ast.FunctionDef)]
    methods = [method for method in methods if method.args.kwarg]
    assert len(methods) >= 15
    for method in methods:
        named = [argument.arg for argument in method.args.args[1:]]
        required = [(0, 0)] * (len(named) - len(method.args.defaults))
        arguments = [(0, 0), 1] if method.name == "range" else required
        with pytest.raises(TypeError, match="its options are: ") as refusal:
            getattr(wanhua.Grid(free=[[1]]), method.name)(*arguments, unknown=1)
        known = set(str(refusal.value).rpartition(": ")[2].split(", "))
        by_position = {"values"}.intersection(named)
        assert keys(method.args.kwarg.annotation.slice.id) | by_position == known, method.name


def run(command, text=""):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def test_the_command():
    answer = json.loads(run([COMMAND, "path", "huanghua", "--json"]).stdout)
    assert answer["waypoints"] == wanhua.load("huanghua").path().waypoints.tolist()
    assert run([sys.executable, "-m", "wanhua", "path", "missing.map"]).returncode == 2


def test_replay_answers_as_the_stream_does():
    ends = {"op": "path", "from": "west", "to": "pavilion"}
    requests = [
        {"op": "prepare"},
        {"op": "prepare", "prices": {"1": 4}},
        ends,
        {"op": "kind", "cells": [[1, 45]], "kind": 1},
        {"op": "cost", "cells": [[1, 44]], "cost": 2.5},
        {"op": "link", "from": "east", "to": "pavilion", "cost": 3},
        ends | {"prices": {"1": 4}, "surcharge": [{"cells": [[1, 43]], "cost": 2}], "cells": True},
        {"op": "block", "cells": ["pavilion"]},
        {"op": "repair"},
        ends | {"partial": True, "algo": "astar"},
    ]
    text = "".join(json.dumps(request) + "\n" for request in requests)
    replayed = run([sys.executable, Path(__file__).with_name("replay.py"), "huanghua", "4"], text)
    streamed = map(
        json.loads, run([COMMAND, "stream", "huanghua", "--moves", "4"], text).stdout.splitlines()
    )
    expected = [
        {key: reply[key] for key in ("status", "cost", "waypoints", "engine")}
        for reply in streamed
        if "waypoints" in reply
    ]
    assert [json.loads(line) for line in replayed.stdout.splitlines()] == expected
    assert len(expected) == 3


@pytest.mark.parametrize(("moves", "diagonal"), [("4", 0), ("8-squeeze", 3), ("8-squeeze", 2)])
@pytest.mark.parametrize("seed", range(3))
def test_costs_equal_tcod_s(moves, diagonal, seed):
    cost = np.asfortranarray(np.random.default_rng(seed).integers(-1, 6, (17, 11), np.int8))
    start, cost[3, 4] = (3, 4), 2
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=2, diagonal=diagonal))
    finder.add_root(start)
    finder.resolve()
    theirs = np.where(finder.distance == np.iinfo(np.int32).max, np.inf, finder.distance / 2)

    grid, unit = (
        wanhua.Grid(cost=cost.clip(0), axes="xy", moves=moves),
        {"diagonal": diagonal / 2 or None},
    )
    cells = np.argwhere(np.ones_like(cost))
    assert np.array_equal(grid.distances(start, cells, **unit), theirs.ravel())
    if moves == "4":
        assert np.array_equal(grid.field(start).costs + cost - cost[start], theirs)


def test_the_other_differences_from_tcod():
    cost = np.array([[0], [1], [1], [0], [1]], np.int8)
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=1, diagonal=0))
    finder.add_root((0, 0))
    grid = wanhua.Grid(cost=cost, axes="xy")
    assert len(finder.path_to((2, 0))) == 3 and grid.path((0, 0), (2, 0)).status == "blocked"
    assert finder.path_to((4, 0)).tolist() == [[4, 0]] and not grid.path((1, 0), (4, 0))
    steps = tcod.path.AStar(cost).get_path(1, 0, 2, 0)
    assert np.array_equal(steps, grid.path((1, 0), (2, 0)).cells[1:])
