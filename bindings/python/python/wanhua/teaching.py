"""The results of tracing and marking that are plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from .results import Step, _Result, _steps_table


@dataclass
class Node(_Result):
    """A state, with the path by which a search came to it."""

    state: Any
    g: float
    h: float
    f: float
    """What the strategy ranks it by, the least first."""
    depth: int
    parent: Any
    """The state whose successor it is, or None."""
    backward: bool = field(repr=False)
    """Whether bidirectional search came to it from a goal."""


@dataclass
class Check(_Result):
    """What a person's moves come to. It is true if they solve the puzzle."""

    status: Literal["solved", "unfinished", "illegal"]
    cost: float
    """The cost of the legal moves."""
    claim: str | None
    """If solved: "shortest", "beaten", or "any-path" if the best lies beyond the limits."""
    message: str
    steps: list[Step] = field(repr=False)
    """The moves up to the first that is illegal."""
    path: list[Any] = field(repr=False)
    """The start, and the state after each of those."""
    lang: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == "solved"

    def _repr_html_(self) -> str:
        return _steps_table(self.lang, self.message, self.steps)


@dataclass
class OrderCheck(_Result):
    """How an order of expansion compares with a search's. It is true if it is right."""

    status: Literal["right", "wrong"]
    right: list[Any]
    """The states up to the first that is wrong."""
    expected: Any
    """The state that the search takes there, or None."""
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"


@dataclass
class Departure(_Result):
    """The first expansion at which a recorded search differs from a strategy."""

    step: int
    """Which expansion it is, from 1."""
    expanded: Any
    """The state that the search expanded, or None if it had ended."""
    expected: Any
    """The state that the strategy expands, or None if it has ended."""
    is_tie: bool
    """Whether the strategy ranks the two alike, so that only the tie rule differs."""
    message: str
