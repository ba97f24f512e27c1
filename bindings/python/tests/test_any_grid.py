"""The forms in which Python gives steps, heights and cells. The conformance suite has the rest."""

import itertools
import pickle

import numpy as np
import pytest
from oracle import ROOT

import wanhua

STEP = ((1, 0), (2, 0))


def lane(**options):
    return wanhua.Grid(free=np.ones((3, 3)), moves=4, **options)


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        np.array,
        lambda step: [step],
        lambda step: {step},
        lambda step: iter([step]),
        lambda step: [np.array(step)],
        lambda step: list(np.array(step)),
        itertools.pairwise,
        lambda step: np.asfortranarray([step, step], np.float32),
    ],
)
def test_steps_come_in_any_form(form):
    grid = lane()
    grid.block_steps(form(STEP))
    assert grid.step_rules == [wanhua.StepRule(*STEP, blocked=True, cost=0)]


@pytest.mark.parametrize(
    "steps",
    [
        5,
        "ab",
        (1, 0),
        [(1, 0, 2, 0)],
        [(0, 0), (1, 0), (2, 0)],
        np.eye(2, 4),
        np.eye(2, dtype=bool),
    ],
)
def test_what_is_no_step_is_refused(steps):
    with pytest.raises((TypeError, ValueError), match="step") as refusal:
        lane().block_steps(steps)
    assert refusal.value.code == "bad-value"


def test_heights_are_indexed_as_the_grid_is():
    heights = np.array([[0, 1, 3], [1, 1, 2], [1, 1, 1]], np.uint8)
    for grid, given in [(lane(), heights), (lane(axes="xy"), heights.T)]:
        assert grid.steep_steps(given, 1).tolist() == [[[1, 0], [2, 0]]]
        assert not grid.block_steps(grid.steep_steps(given, 5)) and grid.step_rules == []
    for bad in (heights[:2], heights.ravel(), np.full((3, 3), np.nan)):
        with pytest.raises(ValueError, match="height"):
            lane().steep_steps(bad, 1)


def test_a_range_reads_a_cell_as_its_grid_does():
    grid = wanhua.load(ROOT / "examples" / "levels" / "harbour.tmx", wall="Water", pixels=True)
    reach = grid.range("Start", 3)
    end = reach.cells[-1]
    assert np.array_equal(reach.path_to(end + 0.5)[[0, -1]], [grid.start, end])
    assert len(reach.path_to("Start")) == 1 and reach.path_to("Goal") is None


def test_paths_with_the_same_ends_differ_on_other_hexagons():
    odd, even = (wanhua.Grid(free=np.ones((3, 3)), moves=f"hex-{row}-r") for row in ("odd", "even"))
    assert odd.path((0, 0), (1, 2)) != even.path((0, 0), (1, 2))


def test_a_maze_is_read_with_thin_walls():
    grid = wanhua.loads("+---+---+\n|   |   |\n+   +   +\n|       |\n+---+---+", thin_walls=True)
    assert (grid.free.shape, grid.distance((0, 0), (1, 0))) == ((2, 2), 3)


HEXAGONS = """<map orientation="hexagonal" width="3" height="3" tilewidth="32" tileheight="32"
    hexsidelength="16" staggeraxis="y" staggerindex="odd">
  <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="1" columns="1"/>
  <layer name="Walls" width="3" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,1</data></layer>
</map>"""


def test_a_pickled_path_keeps_the_pixels_of_an_editor_s_hexagons():
    grid = wanhua.loads(HEXAGONS, "a.tmx", pixels=True)
    path = pickle.loads(pickle.dumps(grid.path((16, 16), (48, 64))))
    assert (path.cells.tolist(), path.goal) == ([[16, 16], [32, 40], [48, 64]], (48, 64))
    assert grid.to_pixel((33, 41), (32, 32)) == (32, 40)
