from support.foundations import gaussians, lesson


def test_scaling_rescues_the_wines_and_drowns_the_scans(tmp_path):
    values = lesson("feature_scaling", tmp_path, gaussians(1)).draft.values
    assert values["on_wines"].standardised > values["on_wines"].unscaled + 0.2
    assert values["on_scans"].standardised < values["on_scans"].unscaled - 0.1
    parts = zip(values["bottle"], values["means"], values["spreads"], strict=True)
    proline, flavanoids = ((x - mean) / spread for x, mean, spread in parts)
    assert 0 < proline < 1 < -flavanoids
