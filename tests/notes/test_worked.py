import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.arithmetic import equations

from vaultgen.notes.worked import PI, exp, largest, ln, n, root, sqrt, total, worked

NUMBERS = st.floats(1e-7, 1e7) | st.floats(-100, -1e-3) | st.integers(1, 10**6)
SHAPES = [
    lambda a, b: n(a) / (abs(n(a)) + abs(b)),
    lambda a, b: n(a) - (n(b) - a) * b,
    lambda a, b: sqrt((n(a) - b) ** 2 + n(b) ** 2),
    lambda a, b: root(total([abs(n(a)) ** 3, abs(n(b)) ** 3]), 3),
    lambda a, b: n(1) / sqrt(n(2) * PI * abs(a)) * exp(-(n(b) ** 2) / 1e14),
    lambda a, b: -ln(abs(a)) + largest(0, n(1) - b),
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(SHAPES), NUMBERS, NUMBERS)
def test_the_printed_numbers_give_the_printed_result(shape, a, b):
    (equation,) = equations(f"$${worked(shape(a, b))}$$")
    assert equation.holds
    assert equation.right == pytest.approx(shape(a, b).value, abs=equation.tolerance)


def test_operands_get_only_the_digits_that_the_result_needs():
    assert worked(n(1 / 3) + 0.25) == r"0.3333 + 0.25 = 0.5833"
    assert worked(n(1 / 3) * 300.5, 2) == r"0.33333 \times 300.5 \approx 100.17"
    assert worked(n(1200) / 4) == r"\frac{1{,}200}{4} = 300"


def test_the_checker_notices_a_wrong_sum():
    found = equations(r"$\frac{1}{3} \approx 0.3334$ and $x = 2^{3} - 1 = 7$")
    assert [each.holds for each in found] == [False, True]
