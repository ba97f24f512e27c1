"""Gives the state in an older pickle the form that it has today."""

from typing import Any


def upgraded(kind: type, state: Any) -> Any:
    """For formats 1 and 2."""
    match kind.__name__, state:
        case "Path", (path, frame):
            return _path(path), frame
        case "Paths", (paths, frame):
            return list(map(_path, paths)), frame
        case "Range", _:
            return state | {"parents": None}
    return state


def _path(stored: dict[str, Any]) -> dict[str, Any]:
    """It is on squares, and names no goal. Format 1 says only whether the index answered."""
    engine = "index" if stored.get("is_from_index") else None
    return {"engine": engine, "goal": None, "lattice": 0, "hexagons": None} | stored
