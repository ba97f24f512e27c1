"""Prepared units, and which engine answers."""

import pickle

import numpy as np
import pytest
from oracle import ROOT

import wanhua

ENDS = (0, 0), (50, 30)
UNITS = [{}, {"size": 2}, {"diagonal": 1.5, "prices": {1: 3, 2: None}}]


def meadow(**caps):
    return wanhua.Grid(free=np.ones((60, 60), bool), **caps)


def engines(grid):
    return [grid.path(*ENDS, **unit).engine for unit in UNITS]


def test_the_indexes_answer_while_a_tiled_level_is_edited():
    level = ROOT / "examples" / "levels" / "tower.tmx"
    grid = wanhua.load(level, wall="Wall", cost="effort", kind={"Door": 1}, moves=4)
    no_keys = {"prices": {1: None}}
    grid.prepare(**no_keys)
    for edit, with_keys, without in [
        (grid.prepare, None, None),
        (lambda: grid.link("Downstairs", "Upstairs", 2), 22, 27),
        (lambda: grid.set_cost((4, 6), 5), 22, 31),
        (lambda: grid.block("Hall"), 33, 31),
        (lambda: grid.set_kind((4, 6), 1), 33, None),
        (lambda: grid.open((4, 1)), 19, 17),
        (lambda: grid.unlink("Downstairs", "Upstairs"), None, None),
    ]:
        edit()
        questions = [("Chest", {}, with_keys), ("Goal", no_keys, without), ("Chest", no_keys, None)]
        for goal, unit, cost in questions:
            paths = [grid.path("Start", goal, algo=algo, **unit) for algo in (None, "astar")]
            assert [(one.engine, one.cost) for one in paths] == [("index", cost), ("astar", cost)]
        assert grid.path("Start", "Chest").engine == "index"
        assert grid.distance("Start", "Chest") == with_keys


def test_units_are_prepared_side_by_side_and_copied():
    grid = meadow()
    assert (engines(grid), grid.indexes) == (["jps"] * 3, [])
    for unit in reversed(UNITS):
        assert not grid.is_prepared
        grid.prepare(**unit)
    assert grid.indexes[0] == wanhua.Index(
        size=1, **UNITS[2], state="ready", bytes=grid.indexes[0].bytes
    )
    for twin in (grid, grid.copy(), pickle.loads(pickle.dumps(grid))):
        assert (engines(twin), twin.indexes) == (["index"] * 3, grid.indexes)
    assert grid.paths(*ENDS, size=2, avoid=(9, 9))[0].engine == "index"

    assert grid.unprepare() and not grid.unprepare()
    assert engines(grid) == ["jps", "index", "index"]
    with pytest.raises(ValueError, match="no index for this unit"):
        grid.path(*ENDS, algo="navigator")
    with pytest.raises(TypeError, match="avoid"):
        grid.prepare(avoid=(1, 1))
    with pytest.raises(ValueError, match="size of 0"):
        grid.prepare(size=0)


def test_every_edit_tells_of_pending_repair():
    grid = meadow(repair_steps=1)
    for unit in UNITS:
        grid.prepare(**unit)
    for edit in [
        lambda: grid.set_cost((9, 9), 0.5),
        lambda: grid.set_kind((20, 20), 1),
        lambda: grid.link((1, 1), (40, 9)),
        lambda: grid.unlink((1, 1), (40, 9)),
    ]:
        assert edit() is grid.is_repair_pending is True
        assert grid.indexes[2].state == "pending" and engines(grid)[2] != "index"
        assert grid.repair() is grid.is_repair_pending is False
        assert engines(grid) == ["index"] * 3
    grid.repair_steps = None
    assert grid.set_cost((9, 9), 2) is grid.set_kind((9, 9), 2) is grid.link(*ENDS) is False


def test_an_index_past_its_cap_says_so():
    grid = meadow(memory_cap=10)
    grid.prepare()
    assert [index.state for index in grid.indexes] == ["too-large"]
    assert (grid.is_prepared, grid.path(*ENDS).engine) == (False, "jps")


def test_an_edit_that_drops_an_index_warns():
    grid = meadow()
    grid.prepare()
    grid.memory_cap = grid.index_bytes + 1000
    grid.prepare()
    with pytest.warns(wanhua.IndexDropped, match="memory_cap") as caught:
        grid.block(np.indices((60, 60)).prod(axis=0) % 2 == 1)
    assert [warning.message.args[0] for warning in caught] == grid.indexes
    assert (grid.indexes[0].state, caught[0].filename) == ("too-large", __file__)


@pytest.mark.parametrize("call", [("tick",), ("leave", range(900)), ("clear",)])
def test_doors_that_shut_behind_agents_warn_too(call):
    grid = meadow()
    grid.prepare()
    grid.memory_cap = grid.index_bytes + 1000
    grid.prepare()
    doors = [(x, y) for x in range(1, 60, 2) for y in range(1, 60, 2)]
    grid.crowd.join_all({"at": (x, y), "stay": (x - 1, y)} for x, y in doors)
    grid.block_when_clear(doors)
    grid.crowd.prepare()
    with pytest.warns(wanhua.IndexDropped):
        getattr(grid.crowd, call[0])(*call[1:])
