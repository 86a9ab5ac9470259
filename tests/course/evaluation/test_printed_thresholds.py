import pytest

from vaultgen.course.examples.cases import score
from vaultgen.notes.formats import threshold_num


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        (0.3, "0.3000"),
        (0.50001, "0.50001"),
        (0.9999988, "0.9999988"),
        (0.9999999999999991, "0.9999999999999991"),
        (0.99991234567891234, "0.9999123"),
        (0.81234567891234, "0.8123"),
        (1.2345e-9, "1.2345e-09"),
        (1.23456789123e-9, "1.23e-09"),
        (-12.341, "-12.341"),
        (-3370.01945678912, "-3370.02"),
        (2000.0, "2000.00"),
    ],
)
def test_a_round_threshold_is_printed_in_full_and_none_passes_for_1(value, printed):
    assert score(value) == printed


def test_leading_nines_are_not_counted_as_digits():
    assert [threshold_num(each, 2) for each in (0.314, 0.99962, 1.0, -4.56)] == [
        "0.31",
        "0.99962",
        "1",
        "-4.6",
    ]
