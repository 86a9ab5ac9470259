from support.foundations import gaussians, lesson


def test_the_clue_persuades_in_the_cellar_and_is_swamped_where_the_class_is_rare(tmp_path):
    values = lesson("bayes_rule", tmp_path, gaussians(1)).draft.values
    shares = values["shares"]
    assert shares["rare"] < 0.1 < shares["prior"] < 0.5 < shares["posterior"] < shares["likelihood"]
    assert min(values["counts"]) > 0
