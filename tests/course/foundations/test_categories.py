import numpy as np
import pytest
from sklearn.preprocessing import OneHotEncoder

from vaultgen.course.foundations.categories.compute import CARRIERS, deliveries
from vaultgen.course.foundations.categories.formulas import one_hot
from vaultgen.course.foundations.categories.lesson import HELD_OUT, TRAINING, prepared
from vaultgen.data.dataset import Dataset, Feature, Subset


def test_codes_mislead_and_each_better_column_lifts_the_score():
    found, rail, road = deliveries(), CARRIERS.index("rail"), CARRIERS.index("road")
    assert found.counted[rail] > found.counted[road] + 0.3
    assert found.from_codes[rail] < found.from_codes[road]
    assert found.from_columns == pytest.approx(found.counted, abs=0.02)
    assert (np.diff(found.accuracies) > 0.05).all()


def test_the_worked_example_is_what_the_vault_does_to_a_table():
    def part(parcels):
        X = np.array([(CARRIERS.index(name), kg) for name, kg in parcels], dtype=float)
        return Subset(X, np.zeros(len(X), dtype=int), np.arange(len(X)))

    features = Feature("carrier", CARRIERS), Feature("weight")
    data = Dataset(part(TRAINING), part(HELD_OUT), (), features, np.arange(2), 0, "table")
    prepare = data.preprocessing.transformer("none").fit(data.inputs(data.train.X))
    found = prepare.transform(data.inputs(part(TRAINING + HELD_OUT).X))
    assert found.tolist() == [prepared(*parcel) for parcel in TRAINING + HELD_OUT]


def test_one_hot():
    encoder = OneHotEncoder(handle_unknown="ignore").fit([["sea"], ["air"]])
    expected = encoder.transform([["air"], ["road"], ["sea"]]).toarray()
    assert (one_hot(["air", "road", "sea"], ["air", "sea"]) == expected).all()
