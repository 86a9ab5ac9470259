from dataclasses import replace

import numpy as np
from support.checked import ONE_MODEL
from support.writing import ask

from vaultgen.data.source import About
from vaultgen.findings.home.finding import report


def opening(vault, source, about=None):
    async def draft(context):
        source = replace(context.source, about=about or context.about)
        context = replace(context, lessons={"A lesson": None}, source=source)
        return (await report(context)).figures.get("scrawled-digit"), context.data

    return ask(draft, vault, source, ONE_MODEL)


def test_a_course_on_images_opens_on_seven_training_fives(tmp_path):
    figure, data = opening(tmp_path, "digits")
    fives = data.train.X[data.train.y == 5].tolist()
    shown = np.unique(figure.arguments[0].reshape(-1, 64), axis=0).tolist()
    assert len(shown) == 7
    assert all(image in fives for image in shown)


def test_a_users_images_never_open_it(tmp_path):
    own = About("scans", "label", "given", sample="image", digits=True)
    figure, _ = opening(tmp_path, "digits", own)
    assert figure.about.built_in == "digits"


def test_other_data_have_no_digit(tmp_path):
    assert opening(tmp_path, "iris")[0] is None
