"""Pickles, pictures and clusters. As a script, it writes the stored pickle of the latest format."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from oracle import ROOT

import wanhua


def specimens():
    """One of everything. Each question has one best answer, so that no release can change it."""
    grid = wanhua.loads(
        "S..#.\n##.#.\nG..#.", moves=4, axes="xy", repair_steps=50, memory_cap=10**7
    )
    grid.set_cost([(1, 0), (3, 1)], 2.5)
    grid.set_kind((2, 1), 7)
    grid.link((2, 0), (4, 0), 3)
    grid.prepare(size=2, diagonal=1.5, prices={7: 3, 8: None})
    grid.prepare()
    return {
        "grid": grid,
        "garden": wanhua.load("huanghua", memory_cap=1_344_256),
        "path": grid.path((0, 0), (4, 2), smooth=True, algo="weighted-astar"),
        "stopped": grid.path(algo="bfs", steps=1),
        "paths": grid.paths((0, 0), [(0, 2), (3, 0)]),
        "range": grid.range((0, 0), 4),
        "field": grid.field((0, 2)),
        "plan": grid.plan([(0, 0)], [(0, 2)], steps=1000),
        "evasion": grid.evade((0, 0), (2, 0), []),
        "outcome": wanhua.search("a", {"a": {"<b>": 1}}.get, goal="<b>"),
        "solution": wanhua.Puzzle("romania").solve(),
        "audit": wanhua.Puzzle("romania").audit(),
    }


def facts(thing, but=()):
    if isinstance(thing, wanhua.Grid) and "crowd" not in but:
        objects = [facts(one) for one in thing.objects]
        return facts(thing, [*but, "crowd"]) | {"objects": objects, "crowd": facts(thing.crowd)}
    names = [name for name in dir(thing) if not name.startswith("_") and name not in but]
    return {name: value for name in names if not callable(value := getattr(thing, name))}


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_everything_comes_back(protocol):
    for thing in specimens().values():
        np.testing.assert_equal(facts(pickle.loads(pickle.dumps(thing, protocol))), facts(thing))


def game():
    """A grid in play, and all that may be held on it."""
    grid = wanhua.Grid(free=np.ones((2, 4)), moves=4)
    held = [grid.start_route((0, 0), (3, 0)), grid.start_search((0, 1), (3, 1))]
    held += [grid.start_field((3, 1), id="home"), wanhua.Crowd(grid), grid.crowd]
    held[0].step()
    held[3].join((0, 0), stay=(1, 0))
    held[4].join((0, 1), stay=(1, 1))
    return grid, *held


@pytest.mark.parametrize("version", range(2, wanhua.results.FORMAT + 1))
def test_a_stored_game_goes_on(version):
    grid, route, search, field, crowd, own = stored_specimens(version)["game"]
    assert (list(route), search.advance(99).cost) == ([(2, 0), (3, 0)], 3)
    assert not field.advance() and grid.live_field("home").cost((0, 0)) == 4
    assert [one.tick().cells.tolist() for one in (crowd, own)] == [[[1, 0]], [[1, 1]]]


def stored_specimens(version):
    return pickle.loads(Path(__file__).with_name(f"format-{version}.pickle").read_bytes())


@pytest.mark.parametrize("version", range(1, wanhua.results.FORMAT + 1))
def test_a_pickle_of_each_format_still_loads(version):
    stored = stored_specimens(version)
    work = ["expanded", "generated", "expanded_blind", "steps", "first_steps"]
    work += ["index_bytes", "indexes", "engine", "message"]
    work += ["goal", "parents"] if version < 3 else []
    for name, thing in specimens().items():
        # A solution's path is newer than these pickles.
        but = [*work, "path"] if name == "solution" else work
        np.testing.assert_equal(facts(stored[name], but=but), facts(thing, but=but), name)
    stored["grid"].open((3, 1))
    assert stored["grid"].distance((2, 1), (3, 1)) == 2.5, "a wall keeps its cost"


def test_stored_pickles_keep_their_units_and_the_engines_that_they_knew():
    old, new = stored_specimens(1), stored_specimens(2)
    units = [(index.size, index.diagonal, index.prices) for index in new["grid"].indexes]
    assert units == [(2, 1.5, {7: 3, 8: None}), (1, 2**0.5, {})]
    assert old["grid"].indexes == new["grid"].indexes[1:] and old["garden"].indexes == []
    assert (new["path"].engine, new["paths"][0].engine) == ("weighted-astar", "index")
    assert old["path"].engine is pickle.loads(pickle.dumps(old["path"])).engine is None
    restore, (_, kind, (answer, frame)) = new["path"].__reduce__()
    del answer["engine"], answer["goal"], answer["lattice"], answer["hexagons"]
    assert restore(1, kind, (answer | {"is_from_index": True}, frame)).engine == "index"


def test_older_pickles_do_not_make_up_what_they_lack():
    old = stored_specimens(2)
    assert old["path"].goal is old["range"].parents is None
    with pytest.raises(ValueError, match="older pickle"):
        old["range"].path_to((0, 0))


def hexagons():
    grid = wanhua.Grid(free=np.ones((5, 4)), moves="hex-odd-r")
    grid.block_between(((0, 0), (1, 0)))
    grid.set_step_cost(((0, 1), (1, 2)), 0.5)
    paths = [grid.path((0, 0), (2, 4), partial=True, max_cost=most) for most in (9, 2.5)]
    return grid, *paths, grid.range((0, 0), 3), grid.paths((0, 0), [(2, 4)])


@pytest.mark.parametrize("is_stored", [True, False])
def test_hexagons_and_rules_on_steps_come_back(is_stored):
    back = stored_specimens(3)["hexagons"] if is_stored else pickle.loads(pickle.dumps(hexagons()))
    grid, found, stopped, reach, batch = back
    line = [[0, 0], [0, 1], [1, 2], [1, 3], [2, 4]]
    for one in (grid, grid.copy(), copy.deepcopy(grid)):
        assert (one.moves, one.step_rules) == ("hex-odd-r", hexagons()[0].step_rules)
        assert one.distance((1, 0), (0, 0)) == 2 and one.distance((0, 0), (2, 4)) == 4.5
    assert (found.goal, len(found.waypoints), found.cells.tolist()) == ((2, 4), 2, line)
    assert (stopped.limit, stopped.goal, stopped.cells.tolist()) == ("cost", None, line[:3])
    assert reach.path_to((1, 2)).tolist() == line[:3] and reach.path_to((2, 4)) is None
    assert batch[0].cells.tolist() == line


def test_an_unknown_format_is_refused():
    for thing in specimens().values():
        restore, (version, kind, state) = thing.__reduce__()
        with pytest.raises(ValueError, match=f"format {version + 1}"):
            restore(version + 1, kind, state)
    restore, (version, kind, (snapshot, *rest)) = specimens()["grid"].__reduce__()
    with pytest.raises(ValueError, match="damaged"):
        restore(version, kind, (snapshot[:-1], *rest))


def test_pixel_coordinates_survive():
    grid = wanhua.load(ROOT / "examples" / "levels" / "harbour.tmx", wall="Water", pixels=True)
    twin, place = pickle.loads(pickle.dumps(grid)), next(iter(grid.places))
    np.testing.assert_equal(facts(twin), facts(grid))
    assert pickle.loads(pickle.dumps(twin.path(place, place))) == grid.path(place, place)


@pytest.mark.parametrize("moves", ["4", "8"])
def test_an_unpickled_grid_gives_the_very_same_paths(moves):
    grid, rng = wanhua.maze(64, 64, kind="noise", moves=moves), np.random.default_rng(0)
    grid.prepare()
    grid.block(rng.integers(0, 64, (50, 2)))
    twin = pickle.loads(pickle.dumps(grid))
    cells, (starts, goals) = rng.integers(0, 64, (50, 2)), rng.integers(0, 64, (2, 300, 2))
    for each in (grid, twin):
        each.open(cells)
    assert np.array_equal(twin.paths(starts, goals).waypoints, grid.paths(starts, goals).waypoints)


def test_results_draw_themselves():
    things = specimens()
    grid = things["grid"]
    things |= {"route": grid.start_route(), "crowd": wanhua.Crowd(grid)}
    things["live"] = grid.start_field((0, 2))
    things["live"].advance()
    things["crowd"].join((1, 0))
    tables = [things.pop(name)._repr_html_() for name in ("outcome", "solution", "audit")]
    assert "&lt;b&gt;" in tables[0] and "Pitesti" in tables[1] and "is admissible" in tables[2]
    pictures = {thing._repr_png_() for thing in things.values()}
    assert len(pictures) == len(things) and all(png.startswith(b"\x89PNG") for png in pictures)

    path = grid.path(algo="dijkstra")
    assert ElementTree.fromstring(path.svg()).tag.endswith("svg") and "distance 0" in path.svg()
    grid.block((0, 0))
    assert "distance 0" not in path.svg(), "the search cannot be shown on another map"
    assert pickle.loads(pickle.dumps(path))._repr_png_() is None


def test_the_dask_example_agrees_with_one_process():
    example = ROOT / "examples" / "python" / "dask_batch.py"
    command = [sys.executable, example, "--size", "41", "--queries", "25000"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    grid = wanhua.maze(41, 41, kind="braided", loops=0.1)
    starts, goals = np.random.default_rng(0).choice(np.argwhere(grid.free)[:, ::-1], (2, 25_000))
    assert printed == f"25000 distances, of mean {grid.distances(starts, goals).mean():.3f}\n"


def state_only(grid):
    """What a later release reads of a grid's pickle."""
    restore, (version, kind, (_, *rest)) = grid.__reduce__()
    return restore, (version, kind, (grid.snapshot(state_only=True), *rest))


if __name__ == "__main__":
    with Path(__file__).with_name(f"format-{wanhua.results.FORMAT}.pickle").open("wb") as file:
        pickler = pickle.Pickler(file)
        pickler.dispatch_table = {wanhua.Grid: state_only}
        pickler.dump(specimens() | {"game": game(), "hexagons": hexagons()})
