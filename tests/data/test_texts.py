"""Columns and folders of text: which are read by word, and what models get from them."""

import random
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import issparse
from sklearn.feature_extraction.text import TfidfVectorizer
from support.samples import messages, save_texts
from support.tables import as_frame, plain, read, report

from vaultgen.commands.build import update_vault
from vaultgen.data.audit import Role
from vaultgen.data.read import read_source
from vaultgen.data.words import common_words, words_of
from vaultgen.evaluation.fitting.fits import fit_final, fitted
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.loading.models import spec_for
from vaultgen.loading.sources import reading_arguments
from vaultgen.settings.choices import Choices
from vaultgen.settings.config import default_models, parse_settings

LOGISTIC = EstimatorSpec("sklearn.linear_model.LogisticRegression", {}, "stretched")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("WIN $100, don't wait!", "win $ 100 don t wait"),
        ("WIN $100, don't wait — £5", "win $ 100 don t wait £ 5"),
        ("Cafe\u0301 ＣＡＦÉ", "café café"),
        ("免费奖品ok", "免 费 奖 品 免费 费奖 奖品 ok"),
        ("セール中。今", "セ ー ル 中 セー ール ル中 今"),
        ("مَرْحَبًا بالعالم", "مَرْحَبًا بالعالم"),
        ("मुफ़्त इनाम जीतें।", "मुफ़्त इनाम जीतें"),
        ("ดีมาก", "ดี ม า ก ดีม มา าก"),
        ("love❤️it😀😀", "love ❤ it 😀 😀"),
    ],
)
def test_words_in_any_script(text, words):
    assert words_of(text) == tuple(words.split())


SCRIPTS = {
    "Chinese": ("", "免费 奖品 中奖 现金", "午饭 回家 开会 明天", "我们 今天 请你 现在 已经 可以"),
    "Japanese": (
        "",
        "無料 当選 賞金 セール",
        "ひるごはん 会議 帰宅 あした",
        "です ます から こと は に",
    ),
    "Arabic": (" ", "مجاني جائزة اربح عرض", "غداء اجتماع بيت غدا", "في من على هذا الآن مع"),
    # These two classes differ in their vowel marks alone.
    "Hindi": (" ", "काम दिन मील पुल", "कम दान मेल पाल", "और है में यह आज को"),
    "emoji": ("", "💰 🎁 🔥 🤑", "🍝 🏠 🚆 😴", "🙂 👍 👋 ✨ 🙏 😅"),
}


@pytest.mark.parametrize("script", SCRIPTS)
def test_sentences_in_any_script_are_found_and_learned_from(tmp_path, script):
    space, spam, ham, common = SCRIPTS[script]
    dice, table = random.Random(0), messages(120)
    own = ((spam if label == "spam" else ham).split() for label in table["label"])
    words = (dice.choices(each, k=3) + dice.choices(common.split(), k=4) for each in own)
    table["message"] = [space.join(dice.sample(each, 7)) for each in words]
    data = read(tmp_path, table).data
    assert data.texts == ["message"]
    assert (fit_final(data, LOGISTIC).predictions.predicted == data.test.y).mean() > 0.95


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("passenger", "Family{0}, Mrs. Given{0} Second (Maiden Name{0})"),
        ("where", "{0} Long Street, Upper Town, North County AB{0} 2CD"),
        ("address", "{0} long street, upper town, north county"),
        ("Home address (full)", "{0} long street, upper town, north county"),
        ("地址", "某某省某某市某某区某某路{0}号"),
        ("page", "https://example.org/one/two/three/four/{0}"),
        ("token", "ab{0}-cd-ef-ab-cd"),
    ],
)
def test_names_addresses_and_ids_stay_out(tmp_path, name, cell):
    source = read(tmp_path, plain(**{name: [cell.format(at) for at in range(40)]}))
    assert not report(source, name).role.feature


def test_a_few_fixed_answers_are_categories_and_the_setting_overrules(tmp_path):
    table = plain(answer=["i agree with this very much", "i do not agree at all"] * 19 + ["no"] * 2)
    assert report(read(tmp_path, table), "answer").role is Role.CATEGORY
    assert read(tmp_path, table, text=("Answer",)).data.texts == ["answer"]


def test_each_fit_weighs_the_words_of_its_own_rows_and_stays_sparse(tmp_path):
    table = messages()
    table["message"] += [f" only{at}" for at in range(len(table))]
    data = read(tmp_path, table).data
    train, held = (data.train.take(rows) for rows in data.folds[0])
    found = fitted(data, LOGISTIC, train)[0].transform(data.inputs(held.X))
    own = TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True)
    expected = own.fit(data.inputs(train.X)["message"]).transform(data.inputs(held.X)["message"])
    assert issparse(found)
    np.testing.assert_allclose(found.toarray(), 10 * expected.toarray())


@pytest.mark.parametrize("scale", ["'auto'", "false"])
def test_every_default_model_takes_texts_beside_numbers_and_gaps(tmp_path, scale):
    table = messages(120).assign(hour=np.arange(120) * 7 % 11 / 10, via=["a", "b", "", "a"] * 30)
    table.loc[:4, "message"] = ["", "...", "NA", "", "!"]
    data = read(tmp_path, table).data
    tables = (f"[models.{name}]\nscale = {scale}\n" for name in default_models(True, True))
    settings = parse_settings("".join(tables), tmp_path)
    for model in settings.models[1:]:
        fit = fit_final(data, spec_for(model, settings, data))
        assert (fit.predictions.predicted == data.test.y).mean() > 0.7, model.name


def test_logistic_regression_finds_a_rare_class_in_few_texts(tmp_path):
    table = messages(150).query("label == 'ham' or index < 36")
    table["message"] += [f" a{at} b{at} c{at}" for at in table.index]
    data, settings = read(tmp_path, table).data, parse_settings("[models.logistic]", tmp_path)
    spec = spec_for(settings.models[0], settings, data)
    assert fit_final(data, spec).predictions.predicted.tolist() == data.test.y.tolist()
    plain_weights = fit_final(data, replace(spec, scale="standard"))
    assert not plain_weights.predictions.predicted.any()


def test_only_words_of_five_different_texts_are_named(tmp_path):
    texts = ["five four", "five four a", "five four b", "five four c", "five d", *["twin"] * 9]
    assert common_words((*texts, "Twin!", "twin twin")) == {"five"}
    table = messages()
    table.loc[:3, "message"] += " secret"
    names = fit_final(read(tmp_path, table).data, LOGISTIC).learned.inputs
    assert "“prize”" in names
    assert not any("secret" in name for name in names)


def test_a_folder_of_texts_gives_what_a_table_of_them_gives(tmp_path):
    table = messages().sort_values("label", kind="stable")
    table.iloc[0, 0] += " café"
    folder = save_texts(tmp_path / "mail", table)
    first, second, third = sorted(folder.glob("ham/*"))[:3]
    first.write_bytes(table.iloc[0, 0].encode("cp1252"))
    second.write_bytes(table.iloc[1, 0].replace(" ", "\r\n").encode("utf-16"))
    third.write_bytes(table.iloc[2, 0].encode("utf-8-sig"))
    (folder / "README.txt").write_text("About these data")
    settings = parse_settings("[data]\nsource = '../mail'", tmp_path / "vault")
    source = read_source(*reading_arguments(settings))
    assert as_frame(source).to_numpy().tolist() == table.to_numpy().tolist()
    assert "Windows-1252" in source.notices[0]
    assert source.about.row_name(2) == "ham/001.txt"


def test_a_new_vault_on_texts_has_multinomial_naive_bayes(tmp_path):
    def planner(settings, *_):
        raise LookupError([model.name for model in settings.models])

    choices = Choices(str(save_texts(tmp_path / "mail", messages())))
    with pytest.raises(LookupError, match="multinomial"):
        update_vault(tmp_path / "vault", choices, retry=True, planner=planner)
