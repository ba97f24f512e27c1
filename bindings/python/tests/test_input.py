"""Arrays, cells and files as users really give them."""

import math
from fractions import Fraction

import numpy as np
import pytest
from oracle import ROOT

import wanhua

COST = np.random.default_rng(1).integers(0, 4, (5, 7))
TYPES = ["u1", "i1", ">i2", "u4", "i8", ">u8", "f2", "f4", ">f4", "f8", "g", "c16", "O"]
LEVELS = ROOT / "examples" / "levels"


def layouts(array):
    wide = np.zeros((10, 21), array.dtype)
    wide[::2, ::3] = array
    yield from (array, np.asfortranarray(array), wide[::2, ::3], array[::-1].copy()[::-1])
    yield from (array.tolist(), np.ma.array(array))
    if array.dtype != object:
        yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", TYPES)
def test_every_array_gives_the_same_grid(dtype):
    costs = np.where(COST, COST, np.inf)
    for array in layouts(COST.astype(dtype)):
        assert np.array_equal(wanhua.Grid(cost=array).cost, costs)
        assert np.array_equal(wanhua.Grid(free=COST > 0, kinds=array).kinds, COST)
    for array in layouts(COST.T.astype(dtype).T):
        turned = wanhua.Grid(cost=array, axes="xy")
        assert (turned.width, turned.height) == COST.shape
        assert np.array_equal(turned.cost, costs)
    for array in [*layouts((COST > 0).astype(dtype)), *layouts(COST > 0)]:
        assert np.array_equal(wanhua.Grid(free=array).free, COST > 0)


def test_unusual_values():
    bitmap = np.array([[255, 0]], np.uint8).view(bool)
    assert wanhua.Grid(free=bitmap).free.tolist() == [[True, False]]
    assert wanhua.Grid(cost=bitmap).cost.tolist() == [[1, math.inf]]
    assert wanhua.Grid(cost=[[Fraction(1, 2), 300, math.inf]]).cost.tolist() == [
        [0.5, 300, math.inf]
    ]
    both = wanhua.Grid(free=[[1, 0]], cost=[[2, 3]])
    assert not both.is_reachable((0, 0), (1, 0))
    both.open((1, 0))
    assert both.distance((0, 0), (1, 0)) == 3


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        *[
            ({"free": [[1, bad]]}, ValueError, "cell 1,0.*cost=")
            for bad in (2, -1, 256, 0.5, math.nan)
        ],
        *[
            ({"cost": [[1, bad]]}, ValueError, "cost")
            for bad in (-1, math.nan, -math.inf, 1e7, None, 10**400)
        ],
        ({"free": [[1, 1], [1]]}, ValueError, "ragged"),
        ({"free": [1, 1]}, ValueError, "two dimensions"),
        ({"free": np.ones((2, 2, 3), np.uint8)}, ValueError, "two dimensions"),
        ({"free": np.ones((0, 3), bool)}, ValueError, "from 1 to 16384"),
        ({"free": np.broadcast_to(1, (10**6, 10**6))}, ValueError, "from 1 to 16384"),
        ({"free": [["#", "."]]}, TypeError, "numbers"),
        ({"free": {1, 2}}, TypeError, "not set"),
        ({"cost": [[1j]]}, TypeError, "real"),
        ({"cost": np.ma.masked_equal([[1.0, 2.0]], 2)}, ValueError, "masked"),
        ({"cost": list(np.ma.masked_equal([[1.0, 2.0]], 2))}, ValueError, "masked"),
        ({"free": ([1, 1], np.ma.masked_equal([1, 2], 2))}, ValueError, "masked"),
        ({"free": [[1, np.ma.masked]]}, ValueError, "masked"),
        ({"free": [[1, 1]], "cost": [[1], [1]]}, ValueError, "one shape"),
        ({"free": [[1]], "kinds": [[256]]}, ValueError, "0 to 255"),
        ({"free": [[1]], "moves": 6}, ValueError, "8-cut"),
        ({"free": [[1]], "axes": "ij"}, ValueError, "yx"),
        ({}, TypeError, "free= or cost="),
    ],
)
def test_bad_grids(arguments, error, words):
    with pytest.raises(error, match=words) as refusal:
        wanhua.Grid(**arguments)
    assert refusal.value.code == "bad-value"


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_the_indices_of_np_where_are_not_taken_for_cells(count):
    grid = wanhua.Grid(free=np.ones((4, 4)))
    with pytest.raises(ValueError, match="the mask itself"):
        grid.block(np.where(np.arange(16).reshape(4, 4) < count))
    assert grid.free.all()


def test_cells_in_every_form():
    grid = wanhua.Grid(free=np.ones((2, 3)), moves=4)
    for cell in [(2, 1), [2, 1], (2.0, np.int8(1)), np.array([2, 1], ">u2"), range(2, 0, -1)]:
        assert grid.distance((0, 0), cell) == 3
    mask = np.array([[0, 0, 0], [0, 0, 1]], bool)
    for cells in [
        (2, 1),
        [[2, 1]],
        {(2, 1)},
        iter([(2, 1)]),
        np.array([2, 1]),
        np.array([[2.0, 1]]),
        mask,
    ]:
        copy = grid.copy()
        copy.block(cells)
        assert np.array_equal(copy.free, ~mask) and grid.free.all()
    turned = wanhua.Grid(free=np.ones((3, 2)), axes="xy")
    turned.block(mask.T)
    assert not turned.is_free((2, 1))
    assert turned.field((0, 0)).flow.shape == (3, 2, 2)
    for bad in [mask.T, mask.astype(int)]:
        with pytest.raises(ValueError, match="shape"):
            grid.block(bad)


@pytest.mark.parametrize(
    ("cell", "error"),
    [
        *[((bad, 0), ValueError) for bad in (0.5, math.nan, math.inf, -1, 3, 2**32, 10**30)],
        *[(bad, TypeError) for bad in ((1,), (1, 1, 1), ("1", "1"), b"\0\0", 5, {0: 0, 1: 0})],
        ("nowhere", ValueError),
    ],
)
def test_bad_cells_change_nothing(cell, error):
    grid = wanhua.Grid(free=np.ones((3, 3)))
    for call in [
        lambda: grid.path((0, 0), cell),
        lambda: grid.path((0, 0), (1, 1), avoid=[(1, 0), cell]),
        lambda: grid.block([(0, 0), cell]),
        lambda: grid.distances((0, 0), [(0, 0), cell]),
        lambda: grid.field((0, 0)).next(cell),
    ]:
        with pytest.raises(error):
            call()
    assert grid.free.all()


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"algorithm": "astar"}, TypeError, "no option `algorithm`.*algo"),
        ({"algo": "a*"}, ValueError, "astar"),
        ({"size": -1}, ValueError, "size"),
        ({"size": "big"}, TypeError, "size"),
        ({"within": math.nan}, ValueError, "within"),
        ({"prices": {300: 1}}, ValueError, "prices"),
        ({"surcharge": 5}, TypeError, "surcharge"),
        ({"goals": [(0, 0)]}, ValueError, "goals"),
    ],
)
def test_bad_options(options, error, words):
    with pytest.raises(error, match=words):
        wanhua.Grid(free=[[1, 1]]).path((0, 0), (1, 0), **options)


def test_the_arrays_of_a_grid_cannot_pass_for_edits():
    with pytest.raises(ValueError, match="read-only"):
        wanhua.Grid(free=[[1]]).free[0, 0] = False


def test_reading_options_keep_their_order():
    table = "0,1,2\n0,0,0\n"
    assert wanhua.loads(table, wall=[1, 2], floor=2).free[0].tolist() == [True, False, True]
    assert wanhua.loads(table, wall="1..2").free[0].tolist() == [True, False, False]
    assert wanhua.loads(table, wall=1, cost={2: 7}, kind={0: 4}).cost[0].tolist() == [
        1,
        math.inf,
        7,
    ]
    assert wanhua.loads(b"1,2\n3,4\n", cost="value").cost.tolist() == [[1, 2], [3, 4]]
    with pytest.raises(ValueError, match="keyword"):
        wanhua.loads(table)


def test_files(tmp_path):
    maze = wanhua.maze(9, 7, seed=2)
    for name in ["maze.txt", "迷宫.png"]:
        maze.save(tmp_path / name)
        assert wanhua.load(tmp_path / name).path() == maze.path()
    with pytest.warns(UserWarning, match="start or goals"):
        maze.save(tmp_path / "maze.map")
    (tmp_path / "maze.scen").write_text("version 1\n0\tmaze.map\t9\t7\t1\t1\t7\t5\t12.5\n")
    scenario = wanhua.load_scenario(tmp_path / "maze.scen")
    assert np.array_equal(scenario.grid.free, maze.free)
    assert (scenario.goals.tolist(), scenario.costs.tolist()) == ([[7, 5]], [12.5])
    with pytest.raises(FileNotFoundError, match="huanghua"):
        wanhua.load(tmp_path / "missing.map")
    with pytest.raises(OSError):
        maze.save(tmp_path / "no" / "folder.txt")
    with pytest.raises(ValueError, match="density"):
        wanhua.maze(9, 9, density=0.5)


def test_a_file_keeps_its_own_coordinates():
    harbour = wanhua.load(
        LEVELS / "harbour.tmx", wall="Water", floor="Bridge", cost="effort", moves=4
    )
    assert (harbour.path().cost, harbour.path().waypoints[0].tolist()) == (12, [-4, 0])
    assert harbour.range("Start", 0).cells.tolist() == [[-4, 0]]
    assert harbour.range("Start", 3)._repr_png_()
    pixels = wanhua.load(LEVELS / "harbour.tmx", wall="Water", pixels=True)
    assert pixels.path((-60.5, 50), (-20, 50)).waypoints.tolist() == [[-56, 56], [-24, 56]]


def test_a_wanhua_file_keeps_all_and_its_rule_holds_unless_one_is_given(tmp_path):
    stored = ROOT / "crates" / "wanhua-formats" / "tests" / "version-2.wanhua"
    grid = wanhua.load(stored)
    assert (grid.moves, grid.path(grid.start, grid.goals[0]).cost) == ("4", 5.5)
    grid.save(tmp_path / "again.wanhua")
    assert (tmp_path / "again.wanhua").read_text() == stored.read_text()
    rules = [wanhua.loads(stored.read_text(), moves=moves).moves for moves in (None, "8")]
    assert rules == ["4", "8"]


@pytest.mark.parametrize("count", [-1, 2**70])
def test_a_count_out_of_range_is_a_bad_value(count):
    grid, ends = wanhua.Grid(free=np.ones((3, 3))), [(0, 0), (2, 2)]
    for call in [
        lambda: grid.repair(count),
        lambda: grid.start_search(*ends).advance(count),
        lambda: grid.start_field(ends).advance(count),
        lambda: setattr(grid, "repair_steps", count),
        lambda: setattr(grid, "memory_cap", count),
        lambda: grid.plan(*ends, steps=count),
        lambda: grid.plan(*ends, seed=count),
        lambda: grid.plan(*ends, threads=count),
        lambda: grid.evade(*ends, [], steps=count),
        lambda: grid.crowd.cell(count),
        lambda: grid.crowd.set_goal(count),
        lambda: grid.crowd.steer(count, (0, 0)),
        lambda: grid.crowd.set_period([], count),
        lambda: wanhua.Grid(free=[[1]], repair_steps=count),
        lambda: wanhua.Grid(free=[[1]], memory_cap=count),
        lambda: wanhua.maze(count, 5),
        lambda: wanhua.maze(5, 5, seed=count),
    ]:
        with pytest.raises(ValueError, match=f"{count} is out of range") as caught:
            call()
        assert caught.value.code == "bad-value"
