"""One sample through a small network, and its error back again."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import exp, largest, ln, n


@exercise("by hand", a="unit 1; unit 2", b="probability; log loss", c="by v₁; by the weight")
def there_and_back(dice: Random) -> Problem | None:
    x = [dice.randint(1, 3) for _ in range(2)]
    first, second, intercepts = ([dice.choice([-2, -1, 1, 2]) for _ in range(2)] for _ in range(3))
    outputs, last = [dice.choice([-0.5, 0.5, 1]) for _ in range(2)], dice.choice([-2, -1, 1])
    hidden = [
        largest(0, n(b) + n(w1) * x[0] + n(w2) * x[1])
        for w1, w2, b in zip(first, second, intercepts, strict=True)
    ]
    score = n(last) + n(outputs[0]) * hidden[0].value + n(outputs[1]) * hidden[1].value
    asleep = intercepts[1] + first[1] * x[0] + second[1] * x[1] < 0
    if not (hidden[0].value and asleep and 0 < abs(score.value) <= 2):
        return None
    p = n(1) / (n(1) + exp(-score.value))
    error = n(p.value) - 1
    return Problem(
        {
            "x": x,
            "first": first,
            "second": second,
            "intercepts": intercepts,
            "outputs": outputs,
            "last": last,
        },
        {
            "a": (*hidden,),
            "b": (p, -ln(p.value)),
            "c": (error * hidden[0].value, error * outputs[0] * x[0]),
        },
        {"score": score},
    )
