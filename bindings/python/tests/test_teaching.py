"""Any problem as a `Puzzle`: its states, traces, marks, audits and pictures."""

import copy
import html
import json
import math
import pickle
import random
import re
import signal
import subprocess
import sys
import threading
from xml.etree import ElementTree

import networkx
import pytest

import wanhua
from wanhua import Puzzle

ALGOS = [
    "dfs",
    "bounded-dfs",
    "ids",
    "bfs",
    "ucs",
    "bidirectional",
    "greedy",
    "local-best",
    "hill-climb",
    "beam",
    "astar",
    "weighted-astar",
    "idastar",
    "rbfs",
]
BLIND = ALGOS[:6]
HOSTILE = "</script><img src=x onerror=alert(1)>&$x$\"'"


def romania_thrice():
    """As a file, as functions and as a NetworkX graph, and its table of h."""
    own, graph = Puzzle("romania"), networkx.DiGraph()
    cities = [frame.node.state for frame in Puzzle("romania", goal="Neamt").trace() if frame.node]
    for city in cities:
        graph.add_weighted_edges_from((city, *road) for road in own.successors(city))
    functions = Puzzle.from_functions(own.start, own.successors, is_goal=own.is_goal)
    puzzles = [own, functions, Puzzle.from_networkx(graph, "Arad", "Bucharest")]
    assert len(cities) == 20
    return puzzles, {city: own.estimate(city) for city in cities}


def command(*arguments):
    line = [sys.executable, "-m", "wanhua", "puzzle", *arguments]
    return subprocess.run(line, capture_output=True, encoding="utf-8", check=False).stdout


@pytest.mark.parametrize("algo", ALGOS)
def test_every_kind_of_problem_is_traced_as_the_command_traces(algo):
    puzzles, h = romania_thrice()
    printed = command("solve", "romania", "--algo", algo, "--textbook", "aima", "--format", "csv")
    for puzzle in puzzles:
        options = {"algo": algo, "textbook": "aima", "heuristic": None if algo in BLIND else h}
        trace = puzzle.trace(**options, steps=10_000)
        if puzzle is puzzles[0] or algo != "bidirectional":
            assert trace.text("csv") == printed[: printed.rindex("\n")]
        assert puzzle.check_order(trace.order, **options, steps=10_000)
        assert puzzle.check_order(trace.text("order"), **options, steps=10_000)


@pytest.mark.parametrize("algo", ["astar", "idastar", "bidirectional", "rbfs"])
def test_frames_have_what_the_json_has(algo):
    def node(node):
        return node and {key: value for key, value in vars(node).items() if value is not False}

    lines = command("solve", "romania", "--algo", algo, "--trace", "--json").splitlines()[:-1]
    for frame, line in zip(Puzzle("romania").trace(algo=algo), map(json.loads, lines), strict=True):
        assert node(frame.node) == line["node"]
        assert [*map(node, frame.open + frame.closed)] == line["open"] + line["closed"]
        for key in ["step", "bound", "new_round", "open_size", "closed_size"]:
            assert getattr(frame, key) == line[key]


def test_a_step_is_taken_only_when_it_is_asked_for():
    asked = []
    endless = Puzzle.from_functions(
        1, lambda n: asked.append(n) or {2 * n: 1, 2 * n + 1: 1}, is_goal=lambda _: False
    )
    frames = endless.trace(algo="bfs").frames(shown=2)
    *_, frame = (next(frames) for _ in range(4))
    assert (asked, frame.fate, frame.open_size, frame.closed_size) == ([1, 2, 3], "expanded", 4, 3)
    assert [node.state for node in frame.open + frame.closed] == [4, 5, 1, 2]
    assert endless.solve(states=50).message.endswith("raise it with `states`.")
    assert "ends at 200 steps" in endless.trace()._repr_html_()
    with pytest.warns(UserWarning, match="600 nodes"):
        endless.trace().tree()


def test_states_show_what_a_heuristic_needs():
    board = Puzzle("123/405").start
    assert (board.tiles, board.rows) == ((1, 2, 3, 4, 0, 5), ((1, 2, 3), (4, 0, 5)))
    assert Puzzle("huarong-dao").start.rows[0] == "aCCb"
    assert Puzzle("hanoi").start.variables == {"peg": ("A", "A", "A")}
    river = Puzzle("wolf-goat-cabbage")
    [(state, _, _)] = river.moves(river.start)
    assert state.far == {"farmer": 1, "wolf": 0, "goat": 1, "cabbage": 0} and state.boat_across
    assert state.near == {name: 1 - count for name, count in state.far.items()}
    assert river.start in dict(river.successors(state)) and river.start < state != board
    assert copy.deepcopy(state) == state and pickle.loads(pickle.dumps(state)) == str(state)
    with pytest.raises(AttributeError, match="`near`"):
        _ = state.tiles
    with pytest.raises(ValueError, match="another Puzzle"):
        river.successors(board)
    with pytest.raises(TypeError, match="a state is"):
        river.is_goal("00000")
    with pytest.raises(ValueError, match="no node"):
        Puzzle("romania").successors("Paris")


@pytest.mark.parametrize("name", ["six-animals", "hanoi", "283/164/705", "huarong-dao", "romania"])
def test_a_puzzle_s_own_parts_make_the_same_problem(name):
    puzzle = Puzzle(name, goal="123/804/765" if "/" in name else None)
    best = puzzle.solve()
    assert wanhua.search(puzzle.start, puzzle.successors, is_goal=puzzle.is_goal).cost == best.cost
    again = Puzzle.from_functions(puzzle.start, puzzle.moves, is_goal=puzzle.is_goal)
    for judge in [puzzle, again]:
        by_moves = judge.check([step.move for step in best.steps])
        assert (by_moves.claim, by_moves.path) == ("shortest", best.path)
        assert judge.check_path(best.path) == judge.check_path(best.path[1:]) == by_moves
        assert judge.check_path(best.path[:-1]).status == "unfinished"
        assert judge.check_path(best.path[::-1]).status == "illegal"


def test_marks():
    romania = Puzzle("romania")
    longer = romania.check("Arad -> Sibiu -> Fagaras -> Bucharest")
    assert (longer.cost, longer.claim) == (450, "beaten") and "418" in longer.message
    wrong = romania.check_order(["Arad", "Sibiu", "Fagaras"])
    assert (bool(wrong), wrong.right, wrong.expected) == (
        False,
        ["Arad", "Sibiu"],
        "Rimnicu Vilcea",
    )
    with pytest.raises(ValueError, match="limit of 1 step,"):
        romania.check_order(["Arad", "Sibiu"], steps=1)


def test_a_heuristic_in_python_is_used_and_audited():
    def pdb(state):
        return 3 * sum(tile not in (0, at) for at, tile in enumerate(state.tiles, 1))

    puzzle = Puzzle("503/124")
    same = puzzle.solve(heuristic=lambda state: puzzle.estimate(state, "manhattan"), algo="astar")
    own = puzzle.solve(heuristic="manhattan", algo="astar")
    assert (same.cost, same.expanded, same.claim) == (own.cost, own.expanded, "shortest")
    audit = puzzle.audit(pdb)
    assert (audit.heuristic, audit.states, audit.admissible) == ("pdb", 360, False)
    assert wanhua.Overestimate("123/405", 3, 1) in audit.overestimates
    with pytest.raises(ValueError, match="does not combine with bfs"):
        puzzle.trace(algo="bfs", heuristic=pdb)


@pytest.mark.parametrize("scale", [1, 0.1, math.pi, 1e5 / 7])
def test_rounding_spoils_neither_a_heuristic_nor_an_answer(scale):
    points = [(x * scale, y * scale) for x in range(6) for y in range(6)]
    graph = networkx.complete_graph(points)
    puzzle = Puzzle.from_networkx(
        graph, points[0], points[-1], weight=lambda a, b, _: math.dist(a, b)
    )
    assert puzzle.audit(lambda point: math.dist(point, points[-1])).consistent
    assert not puzzle.audit(lambda point: math.dist(point, points[-1]) * 1.00001).admissible
    assert puzzle.check_path(points[::7]).claim == puzzle.check_path(points[-1:]).claim
    assert puzzle.check_path(points[::7]).claim == "shortest"


@pytest.mark.parametrize("kind", ["Graph", "DiGraph", "MultiGraph", "MultiDiGraph"])
def test_costs_are_networkx_s(kind):
    rng, graph = random.Random(3), getattr(networkx, kind)()
    nodes = [*range(10), *map(str, range(10)), (1, 2)]
    graph.add_nodes_from(nodes)
    for _ in range(45):
        graph.add_edge(*rng.sample(nodes, 2), **rng.choice([{}, {"km": rng.randint(0, 9) / 4}]))
    for weight in ["km", "weight", None, lambda a, *_: None if a == 3 else 2]:
        costs = networkx.single_source_dijkstra_path_length(graph, 0, weight=weight)
        for goal in nodes:
            solution = Puzzle.from_networkx(graph, 0, goal, weight=weight).solve()
            assert solution.cost == costs.get(goal)
            assert not solution or (
                solution.path[-1] == goal and networkx.is_path(graph, solution.path)
            )
    with pytest.raises(ValueError, match="no edge has the attribute 'kn'"):
        Puzzle.from_networkx(graph, 0, 1, weight="kn")
    with pytest.raises(ValueError, match="no node 99"):
        Puzzle.from_networkx(graph, 0, 99)


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf, 1e12, 1e-9, "far"])
def test_bad_costs_and_guesses(bad):
    error = TypeError if bad == "far" else ValueError
    with pytest.raises(error, match="cost"):
        Puzzle.from_functions(0, lambda _: [(1, bad)], goal=1).solve()
    with pytest.raises(error):
        Puzzle.from_networkx(networkx.Graph([(0, 1, {"weight": bad})]), 0, 1)
    if bad not in (math.inf, 1e-9):
        with pytest.raises(error, match="heuristic"):
            Puzzle("hanoi").solve(heuristic=lambda _: bad)


USES = {
    "solve": lambda puzzle, h: puzzle.solve(heuristic=h),
    "audit": lambda puzzle, h: puzzle.audit(h),
    "step": lambda puzzle, h: list(puzzle.trace(heuristic=h, algo="rbfs")),
    "replay": lambda puzzle, h: puzzle.trace(heuristic=h).replay(),
    "graph": lambda puzzle, h: puzzle.graph(h),
    "mark": lambda puzzle, h: puzzle.check_order(range(6), heuristic=h),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("place", ["successors", "heuristic", "is_goal", "label"])
def test_an_exception_comes_through_unchanged(use, place):
    raised, calls_after = KeyError("mine"), []

    def tripping(here, function):
        def call(n):
            assert threading.current_thread() is threading.main_thread()
            calls_after.extend(calls_after[:1])
            if here == place and n == 3:
                calls_after.append(here)
                raise raised
            return function(n)

        return call

    puzzle = Puzzle.from_functions(
        0,
        tripping("successors", lambda n: [(min(n + 1, 5), 1)]),
        is_goal=tripping("is_goal", lambda n: n == 5),
        label=tripping("label", str),
    )
    with pytest.raises(KeyError) as caught:
        USES[use](puzzle, tripping("heuristic", lambda n: 5 - n))
    assert caught.value is raised and len(calls_after) == 1
    assert Puzzle("hanoi").solve(heuristic=lambda _: 0).cost == 7


@pytest.mark.parametrize("use", USES)
def test_successors_that_change_are_asked_once(use):
    rng = random.Random(1)
    puzzle = Puzzle.from_functions(0, lambda n: [(min(n + 1, 9), 1), (rng.randrange(9), 1)], goal=9)
    USES[use](puzzle, lambda _: 0)
    assert puzzle.check_path(puzzle.solve().path).claim == "shortest"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no timer signal")
def test_a_signal_stops_work_that_calls_no_python():
    def ring(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        with pytest.raises(TimeoutError):
            # Without the signal it would end at its limit, with a ValueError.
            Puzzle("hanoi", set={"n": 20}).audit({}, states=5_000_000)
    finally:
        signal.signal(signal.SIGALRM, before)


def test_names_stay_text():
    puzzle = Puzzle.from_functions(HOSTILE, lambda _: [("G", HOSTILE, 1)], goal="G")
    trace, recorder = puzzle.trace(), puzzle.record()
    recorder.successors("G")
    review = recorder.review([HOSTILE, "G"])
    for svg in [puzzle._repr_svg_(), puzzle.graph(), trace.tree(), trace.graph(), review.tree()]:
        assert HOSTILE in ElementTree.fromstring(str(svg)).itertext()
    for shown in [trace, puzzle.solve(), review.answer, puzzle.audit(lambda _: 5)]:
        assert HOSTILE in "".join(
            ElementTree.fromstring(f"<a>{shown._repr_html_()}</a>").itertext()
        )
    for page in [trace.replay(), review.replay()]:
        assert "<img" not in str(page)
        [framed] = re.findall('sandbox="allow-scripts".* srcdoc="([^"<]*)"', page._repr_html_())
        assert html.unescape(framed) == str(page)
    assert "<img" not in review._repr_html_()


def test_figures_are_the_command_s(tmp_path):
    trace = Puzzle("romania").trace()
    for figure, name, flags in [
        (trace.graph(), "x.svg", []),
        (Puzzle("romania").graph(), "x.svg", ["--no-answer"]),
        (trace.tree(), "x.svg", ["--draw", "tree"]),
        (trace.replay(), "x.html", []),
    ]:
        command("solve", "romania", "-o", tmp_path / name, *flags)
        figure.save(tmp_path / f"own-{name}")
        assert (tmp_path / f"own-{name}").read_bytes() == (tmp_path / name).read_bytes()
    with pytest.raises(ValueError, match=r"\.svg"):
        trace.tree().save(tmp_path / "x.png")
    for name, marks in [("123/405", "12345"), ("huarong-dao", "aCbcGd****")]:
        texts = ElementTree.fromstring(str(Puzzle(name).start.picture())).itertext()
        assert "".join("".join(texts).split()) == marks


def test_the_courses_options():
    roads = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 3}}
    h = {"S": 0, "A": 4, "B": 0, "G": 0}

    def cost(**options):
        outcome = wanhua.search("S", roads.get, goal="G", heuristic=h.get, **options)
        puzzle = Puzzle.from_functions("S", roads.get, goal="G")
        assert puzzle.solve(heuristic=h, **options).cost == outcome.cost
        return outcome.cost

    assert cost() == cost(algo="rbfs") == cost(textbook="cs188", repeats="closed") == 5
    assert cost(textbook="cs188") == cost(repeats="expanded") == cost(algo="beam", width=1) == 6
    with pytest.raises(ValueError, match="width"):
        cost(width=3)
    with pytest.raises(ValueError, match="by name"):
        Puzzle.from_functions("S", roads.get, goal="G").solve(ties="by-name")


def test_chinese():
    romania = Puzzle("romania", lang="zh")
    shown = [romania.solve(), romania.audit(lambda _: 9), romania.trace(), romania.check("Sibiu")]
    shown += [wanhua.search(0, lambda _: [], goal=goal, lang="zh") for goal in (0, 1)]
    for result in shown:
        words = set(re.findall("[a-z]{4,}", re.sub("<td>.*?</td>|<.*?>", "", result._repr_html_())))
        assert not words and not result._repr_html_().isascii()
    assert romania.solve(lang="en")._repr_html_().isascii()
    with pytest.raises(ValueError, match="第 1 行"):
        Puzzle.from_toml("[oops", lang="zh")


def test_an_order_may_be_as_python_prints_it():
    cells = Puzzle.from_networkx(networkx.grid_2d_graph(3, 3), (0, 0), (2, 2))
    words = Puzzle.from_functions("a", lambda s: [(s + "b", 1), (s + "B", 1)], goal="aBB")
    for puzzle in [cells, words, Puzzle("hanoi"), Puzzle("123/405"), Puzzle("romania")]:
        order = str(puzzle.trace(algo="bfs").order)
        assert puzzle.check_order(order, algo="bfs").status == "right"
    assert words.check_order("a, aB", algo="bfs").message.startswith("Step 2 is wrong")


def test_counting_takes_rounding_for_no_worse_path():
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from([(0, 2, 8**0.5), (0, 1, 2**0.5), (1, 2, 2**0.5)])
    solution = Puzzle.from_networkx(graph, 0, 2).solve(algo="dfs", textbook="cs188", count=True)
    assert (solution.path, solution.claim) == ([0, 1, 2], "shortest")


def test_a_graph_that_is_too_large_advises_only_what_python_has():
    with pytest.raises(ValueError, match=r"draw the search tree$"):
        Puzzle("huarong-dao").graph()


def test_advice_names_keywords_and_not_flags(tmp_path):
    file = tmp_path / "roads.csv"
    for content, advice in [
        (b"A,B,1", "`directed=True` or `directed=False`"),
        (b"directed\nA,B,1", "`start`"),
        (b"directed\nstart,A\nA,B,1", "`goal`"),
        ("甲,乙,1".encode("gbk"), 'encoding="gbk"'),
    ]:
        file.write_bytes(content)
        with pytest.raises(ValueError, match=advice):
            wanhua.Puzzle(file)
