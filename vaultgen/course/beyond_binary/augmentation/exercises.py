"""Shifted copies, in code."""

from random import Random

from vaultgen.course.exercise import Problem, exercise

_Ink = frozenset[tuple[int, int]]
_SIDE = 5
_MOVES = (-1, 0), (1, 0), (0, -1), (0, 1)


def _shifted(ink: _Ink, down: int, right: int) -> _Ink:
    moved = ((row + down, column + right) for row, column in ink)
    return frozenset(spot for spot in moved if min(spot) >= 0 and max(spot) < _SIDE)


def _rows(ink: _Ink) -> list[str]:
    return ["".join(".#"[(r, c) in ink] for c in range(_SIDE)) for r in range(_SIDE)]


@exercise(
    "to code",
    a="distance to A; distance to B",
    b="training images",
    c="distance to class A; distance to class B",
)
def shifted_copies(dice: Random) -> Problem | None:
    inner = [(row, column) for row in range(1, 4) for column in range(1, 4)]
    shapes = [frozenset(dice.sample(inner, dice.randint(4, 6))) for _ in range(2)]
    true = dice.randrange(2)
    speck = dice.randrange(_SIDE), dice.randrange(_SIDE)
    query = _shifted(shapes[true], *dice.choice(_MOVES)) ^ {speck}
    before = [len(query ^ shape) for shape in shapes]
    after = [min(len(query ^ _shifted(s, *move)) for move in [(0, 0), *_MOVES]) for s in shapes]
    if before[true] <= before[1 - true] or after[true] >= after[1 - true]:
        return None
    return Problem(
        {"shapes": [_rows(shape) for shape in shapes], "query": _rows(query)},
        {"a": (*before,), "b": 2 * (1 + len(_MOVES)), "c": (*after,)},
        {"right": "AB"[true], "wrong": "BA"[true]},
    )
