"""Searches as students write them, right and wrong, on a recorder."""

import heapq
import itertools
import json
import re

import pytest

from wanhua import Puzzle


def best_first(problem, priority, *, ties=1, closes=True, tests_early=False):
    count, closed = itertools.count(0, ties), set()
    frontier = [(0, next(count), 0, [problem.start])]
    while frontier:
        _, _, g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] in closed:
            continue
        if closes:
            closed.add(path[-1])
        for state, cost in problem.successors(path[-1]):
            if tests_early and problem.is_goal(state):
                return [*path, state]
            rank = priority(g + cost, problem.estimate(state), len(path))
            heapq.heappush(frontier, (rank, next(count), g + cost, [*path, state]))
    return None


def deepening(problem):
    def descend(state, left):
        if problem.is_goal(state):
            return []
        for after, move, _ in problem.moves(state) if left else []:
            if (rest := descend(after, left - 1)) is not None:
                return [move, *rest]
        return None

    return next(filter(None, (descend(problem.start, depth) for depth in itertools.count())))


PRIORITIES = {
    "astar": lambda g, h, depth: g + h,
    "ucs": lambda g, h, depth: g,
    "greedy": lambda g, h, depth: h,
    "bfs": lambda g, h, depth: depth,
}


def recording(figure):
    return json.loads(re.search('id="recording".*?>(.*?)</script>', str(figure))[1])


def reviewed(puzzle, algo, search=None, named=None, **faults):
    recorder = puzzle.record()
    path = best_first(recorder, PRIORITIES[search or algo], **faults)
    return recorder.review(path, algo=algo, textbook="cs188", **named or {})


@pytest.mark.parametrize("algo", PRIORITIES)
@pytest.mark.parametrize("name", ["romania", "hanoi", "missionaries", "412/503"])
def test_a_right_search_never_departs_and_is_animated_to_its_answer(name, algo):
    puzzle = Puzzle(name)
    review, own = reviewed(puzzle, algo), puzzle.solve(algo=algo, textbook="cs188")
    assert review.departure is None and f"{own.expanded} in all" in review.message
    assert review.answer.claim == ("shortest" if own.cost == puzzle.solve().cost else "beaten")
    study = recording(review.replay())
    nodes, labels = study["tree"]["nodes"], [state["label"] for state in study["states"]]
    taken = [nodes[step["taken"]] for step in study["tree"]["steps"][1:]]
    order = puzzle.trace(algo=algo, textbook="cs188").order
    assert [labels[node["state"]] for node in taken] == [*map(str, order)]
    assert (taken[-1]["fate"], taken[-1]["g"]) == ("reached", own.cost)


@pytest.mark.parametrize("name", [None, "misplaced"])
def test_the_heuristic_that_the_search_used_is_the_default(name):
    recorder = Puzzle("412/503").record()
    recorder.estimate(recorder.start, name)
    assert f"astar with {name or 'manhattan'} " in recorder.review(algo="astar").message
    assert "astar with zero " in recorder.review(heuristic="zero").message
    assert "bfs goes on" in recorder.review(algo="bfs").message


def test_each_kind_of_departure():
    romania = Puzzle("romania")
    forgot_h = reviewed(romania, "astar", "ucs").departure
    assert (forgot_h.step, forgot_h.expanded, forgot_h.expected) == (2, "Zerind", "Sibiu")
    assert "Sibiu (f=393), not Zerind (f=449)" in forgot_h.message and not forgot_h.is_tie

    early = reviewed(romania, "astar", tests_early=True)
    assert (early.departure.step, early.departure.expanded) == (5, None)
    assert (early.departure.expected, early.answer.claim) == ("Pitesti", "beaten")

    again = reviewed(romania, "ucs", named={"repeats": "closed"}, closes=False).departure
    assert again.expanded == "Arad" and "does not have Arad in OPEN" in again.message

    assert reviewed(romania, "bfs", ties=-1).departure.is_tie
    late = reviewed(romania, "bfs", named={"goal_test": "generation"}).departure
    assert late.expected is None and "one too many" in late.message


def test_tree_search_is_one_tree_and_deepening_has_rounds():
    def roots(review):
        return sum(node["parent"] is None for node in recording(review.replay())["tree"]["nodes"])

    romania = Puzzle("romania")
    review = reviewed(romania, "ucs", named={"repeats": "none"}, closes=False)
    assert (review.departure, roots(review)) == (None, 1)
    recorder = romania.record()
    review = recorder.review(moves=deepening(recorder), algo="ids", textbook="aima")
    assert (review.departure, review.answer.cost, roots(review)) == (None, 450, 3)


def test_a_search_that_fails_or_never_ends():
    review = reviewed(Puzzle("21/30"), "bfs")
    assert (review.departure, review.answer) == (None, None) and "12 in all" in review.message
    recorder = Puzzle("romania").record(steps=700)
    with pytest.raises(RuntimeError, match="700 expansions"):
        best_first(recorder, lambda g, h, depth: -depth, closes=False)
    assert len(recorder.expanded) == 700
    assert not recording(recorder.review(algo="dfs").replay())["tree"]["whole"]


def test_states_that_were_never_generated_are_drawn_as_roots():
    recorder = Puzzle("romania").record()
    assert recorder.review().departure.step == 1
    for city in ["Bucharest", "Neamt", "Neamt"]:
        recorder.successors(city)
    review = recorder.review(["Arad", "Bucharest"], lang="zh")
    assert review.answer.status == "illegal" and "第 1 次扩展" in review.message
    assert ">#3<" in str(review.tree())


@pytest.mark.parametrize("kind", [set, frozenset])
def test_a_set_is_no_answer(kind):
    romania = Puzzle("romania")
    for mark in [romania.check, romania.check_path, romania.check_order, romania.record().review]:
        with pytest.raises(TypeError, match="a set has no order"):
            mark(kind(["Sibiu", "Fagaras", "Bucharest"]))


def test_a_misspelt_node_is_quoted_once():
    with pytest.raises(ValueError, match="no node `Sibu`"):
        Puzzle("romania").record().successors("Sibu")


def test_a_trace_that_is_cut_short_says_so():
    line = Puzzle.from_functions(0, lambda n: [(n + 1, 1)], goal=5)
    with pytest.warns(UserWarning, match="raise it with `steps`"):
        assert line.trace(steps=3).order == [0, 1, 2]
    guesses = iter([0, 0])
    with pytest.raises(RuntimeError) as caught:
        list(line.trace(heuristic=lambda _: next(guesses)))
    assert isinstance(caught.value.__cause__, StopIteration)


def test_a_review_names_the_likely_cause():
    recorder = Puzzle("romania").record()
    path = best_first(recorder, lambda g, h, depth: depth, tests_early=True)
    assert 'goal_test="generation"' in recorder.review(path, algo="bfs").message
    assert "goal_test" not in recorder.review(path, algo="dfs").message
    review = recorder.review(path[::-1], algo="bfs", goal_test="generation")
    assert review.departure is None
    assert "backwards" in review.message
