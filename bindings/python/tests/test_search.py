"""The general search, puzzles and crowds."""

import gc
import itertools
import math
import random
import sys
import types
from itertools import pairwise

import networkx
import numpy as np
import pytest
from oracle import ROOT

import wanhua


@pytest.mark.parametrize("seed", range(10))
def test_search_agrees_with_networkx(seed):
    rng, graph = random.Random(seed), networkx.gnm_random_graph(30, 70, seed, directed=True)
    for edge in graph.edges.values():
        edge["weight"] = rng.choice([0, 1, 2.5, np.int8(4)])
    left = networkx.shortest_path_length(graph, target=29, weight="weight")

    def successors(state):
        # Fresh tuples, and -1 and -2 share a hash.
        return (((-to,), edge["weight"]) for to, edge in graph[-state[0]].items())

    for algo in ["auto", "dijkstra", "idastar"]:
        outcome = wanhua.search(
            (0,), successors, goal=(-29,), heuristic=lambda s: left.get(-s[0], 0) / 2, algo=algo
        )
        assert outcome.cost == left.get(0)
        assert outcome.status == ("found" if outcome else "unreachable")
        assert sum(graph[-a][-b]["weight"] for (a,), (b,) in pairwise(outcome.path)) == (
            outcome.cost or 0
        )


@pytest.mark.parametrize("algo", ["auto", "astar", "idastar", "weighted-astar"])
def test_no_promise_rests_on_an_unchecked_heuristic(algo):
    roads, guess = {"S": {"A": 1, "G": 5}, "A": {"G": 1}, "G": {}}, {"S": 0, "A": 9, "G": 0}
    misled = wanhua.search("S", roads.get, goal="G", heuristic=guess.get, algo=algo)
    assert (misled.cost, misled.promise, misled.factor) == (5, "unchecked", None)
    blind = wanhua.search("S", roads.get, goal="G", algo=algo)
    assert (blind.cost, blind.promise) == (2, "within" if "weighted" in algo else "shortest")


def test_a_sliced_search_is_drawn_as_far_as_it_has_gone():
    grid = wanhua.load("huanghua")
    search = grid.start_search(algo="astar")
    for steps in [150, 300]:
        assert search.advance(150).png() == grid.path(algo="astar", steps=steps).png()


def test_a_heuristic_for_another_goal_is_refused():
    puzzle = wanhua.Puzzle("romania", start="Iasi", goal="Fagaras")
    assert (puzzle.solve().cost, puzzle.heuristics) == (530, [])
    with pytest.raises(ValueError, match="for the goal Bucharest, not Fagaras"):
        puzzle.solve(algo="greedy")


def test_a_mapping_is_never_taken_for_pairs():
    successors = {(0, 0): {(0, 5): 2}, (0, 5): {}}
    for kind in [dict, types.MappingProxyType]:
        assert (
            wanhua.search((0, 0), lambda s, kind=kind: kind(successors[s]), goal=(0, 5)).cost == 2
        )


@pytest.mark.parametrize("place", ["successors", "generator", "heuristic", "is_goal", "hash", "eq"])
@pytest.mark.parametrize("algo", ["astar", "idastar", "hill-climb"])
def test_an_exception_comes_through_unchanged(place, algo):
    raised, calls_after = TypeError("mine"), []

    def trip(here, number):
        calls_after.extend(calls_after[:1])
        if here == place and number >= 3:
            calls_after.append(here)
            raise raised

    class State(int):
        def __hash__(self):
            trip("hash", self)
            return 0

        def __eq__(self, other):
            trip("eq", self)
            return int(self) == int(other)

    def steps(state):
        trip("generator", state)
        yield State(state + 1), 1

    def search():
        return wanhua.search(
            State(0),
            lambda state: trip("successors", state) or steps(state),
            heuristic=lambda state: trip("heuristic", state) or 9 - state,
            is_goal=lambda state: trip("is_goal", state) or state > 8,
            algo=algo,
        )

    if (place, algo) == ("eq", "hill-climb"):
        assert search().cost == 9, "hill climbing compares no states"
        return
    with pytest.raises(TypeError) as caught:
        search()
    assert caught.value is raised and len(calls_after) == 1
    assert caught.traceback[-1].name == "trip"


@pytest.mark.parametrize(
    ("steps", "error"),
    [
        ([(1, -1)], ValueError),
        ([(1, math.nan)], ValueError),
        ([1], TypeError),
        (None, TypeError),
        ([([], 1)], TypeError),
        ([(1, "far")], TypeError),
        (["ab"], TypeError),
    ],
)
def test_bad_successors(steps, error):
    with pytest.raises(error):
        wanhua.search(0, lambda _: steps, goal=1)


def test_a_state_is_hashed_once_and_let_go():
    class State:
        hashed = 0

        def __hash__(self):
            State.hashed += 1
            return id(self)

    states = [State() for _ in range(2000)]
    counts, onward = [sys.getrefcount(state) for state in states], iter(states[1:])
    outcome = wanhua.search(
        states[0],
        lambda _, onward=onward: [(s, 1) for s in itertools.islice(onward, 2)],
        is_goal=lambda _: False,
    )
    assert State.hashed == outcome.generated + 1 == len(states)
    gc.collect()
    assert [sys.getrefcount(state) for state in states] == counts


def test_a_function_is_not_taken_for_the_goal():
    with pytest.raises(TypeError, match="is_goal="):
        wanhua.search(1, lambda n: [(n + 1, 1)], goal=lambda n: n == 5, steps=10)


def test_puzzles():
    animals = wanhua.Puzzle("six-animals").solve(lang="zh")
    assert (animals.cost, len(animals.steps), animals.moves) == (13, 13, None)
    assert not animals.steps[0].text.isascii()
    assert wanhua.Puzzle("missionaries").solve(count=True).solutions == 4
    assert wanhua.Puzzle("hanoi").solve(steps=3).status == "stopped"
    romania = wanhua.Puzzle("romania")
    assert (romania.solve().cost, romania.solve(algo="greedy").cost) == (418, 450)
    frog = ROOT / "examples" / "puzzles" / "frog.toml"
    assert wanhua.Puzzle(frog).solve() == wanhua.Puzzle.from_toml(frog.read_text("utf-8")).solve()
    for bad, words in [
        ({"algo": "a-star"}, "astar"),
        ({"algo": "bfs", "weight": 2}, "weight"),
        ({"ties": "x"}, "newest"),
    ]:
        with pytest.raises(ValueError, match=words):
            romania.solve(**bad)
    with pytest.raises(ValueError, match="line 1"):
        wanhua.Puzzle.from_toml("[oops")


def test_an_audit_finds_the_overestimate(tmp_path):
    (tmp_path / "graph.csv").write_text("from,to,cost\nS,A,1\nA,G,2\n\nnode,h\nS,3\nA,5\nG,0\n")
    puzzle = wanhua.Puzzle(tmp_path / "graph.csv", start="S", goal="G", directed=True)
    audit = puzzle.audit()
    assert (audit.states, audit.admissible, audit.consistent) == (3, False, False)
    assert audit.overestimates == [wanhua.Overestimate("A", 5, 2)]
    assert audit.inconsistencies == [wanhua.Inconsistency("A", "G", 2, 5, 0)]
    with pytest.raises(ValueError, match="states"):
        puzzle.audit(states=1)


def test_tiles():
    hardest = np.array([[8, 6, 7], [2, 5, 4], [3, 0, 1]])
    assert wanhua.tiles(hardest).cost == wanhua.tiles("867254301", heuristic="manhattan").cost == 31
    assert wanhua.tiles([[1, 2, 3], [0, 4, 5]]).cost == 2
    assert wanhua.Puzzle("huarong-dao").solve().cost == 116
    assert wanhua.tiles("213/456/780").status == "unreachable"
    with pytest.raises(ValueError):
        wanhua.tiles([1, 1, 2, 3, 4, 5, 6, 7, 0])


def assert_legal(grid, ticks):
    for before, now in pairwise(ticks):
        assert grid.free[now[:, 1], now[:, 0]].all() and abs(now - before).sum(axis=1).max() <= 1
        assert len(np.unique(now, axis=0)) == len(now)
        moves = {
            (*one, *other)
            for one, other in zip(before.tolist(), now.tolist(), strict=True)
            if one != other
        }
        assert not any((*move[2:], *move[:2]) in moves for move in moves)


def crowded_rooms():
    grid = wanhua.maze(31, 31, kind="rooms", room=7)
    cells = np.random.default_rng(0).permutation(np.argwhere(grid.free)[:, ::-1])
    return grid, cells[:70], cells[70:140]


def test_a_plan_is_legal_and_repeats():
    grid, starts, goals = crowded_rooms()
    plan = grid.plan(starts, goals, steps=300_000)
    ticks = [plan.cells_at(tick) for tick in range(plan.makespan + 1)]
    assert_legal(grid, ticks)
    assert np.array_equal(ticks[0], starts) and np.array_equal(ticks[-1], goals)
    assert plan.sum_of_costs == sum(len(path) - 1 for path in plan.paths) >= plan.lower_bound
    assert grid.plan(starts, goals, steps=300_000).sum_of_costs == plan.sum_of_costs
    with pytest.raises(ValueError, match="same start"):
        grid.plan(starts[[0, 0]], goals[:2])


def test_a_live_crowd_arrives():
    grid, starts, goals = crowded_rooms()
    crowd, ticks, arrived = wanhua.Crowd(grid), [starts], set()
    agents = [crowd.join(start, stay=goal) for start, goal in zip(starts, goals, strict=True)]
    for _ in range(400):
        tick = crowd.tick()
        assert np.array_equal(crowd.cells[tick.moved], tick.cells)
        ticks.append(crowd.cells)
        arrived.update(tick.arrived)
    assert_legal(grid, ticks)
    assert arrived == set(agents) and crowd.ticks == 400


def test_a_crowd_follows_its_grid():
    grid = wanhua.loads("....")
    crowd = wanhua.Crowd(grid)
    player = crowd.join((0, 0))
    crowd.steer(player, (1, 0))
    assert crowd.tick().cells.tolist() == [[1, 0]] and crowd.agent_at((1, 0)) == player
    crowd.set_goal(player, exit=(3, 0))
    with pytest.raises(ValueError, match="stands there"):
        grid.block([(2, 0), (1, 0)])
    assert grid.free.all()
    grid.block((2, 0))
    assert not any(crowd.tick().arrived for _ in range(5))
    grid.open((2, 0))
    assert any(crowd.tick().arrived for _ in range(5)) and len(crowd) == 0


def test_evading_waits_for_the_patrol():
    grid = wanhua.loads("#.#\n...\n#.#")
    way = grid.evade((0, 1), (2, 1), [[(1, 0), (1, 1), (1, 2)]], loops=False)
    assert (way.arrival, way.cells.tolist()) == (3, [[0, 1], [0, 1], [1, 1], [2, 1]])


def test_a_heuristic_may_be_a_dict():
    roads = {"S": {"A": 1, "G": 9}, "A": {"G": 2}, "G": {}}
    too_high = {"S": 0, "A": 20, "G": 0}
    assert wanhua.search("S", roads.get, goal="G", heuristic=too_high).path == ["S", "G"]
    with pytest.raises(TypeError, match="a function or a dict, not 'manhattan'"):
        wanhua.search("S", roads.get, goal="G", heuristic="manhattan")
