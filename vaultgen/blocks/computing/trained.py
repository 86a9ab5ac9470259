"""The models that a block trains, as an `Evaluation` of their own."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from vaultgen.blocks.computing.data import read_data
from vaultgen.blocks.computing.models import block_models, named_model
from vaultgen.blocks.computing.score_tables import trained_scores
from vaultgen.blocks.computing.subject import Detection, Subject
from vaultgen.blocks.request import Request
from vaultgen.data.source import Source
from vaultgen.errors import InputError
from vaultgen.evaluation.against_rest import against_rest
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import BinaryResult, Failure, ModelResult
from vaultgen.jobs.run import Runner
from vaultgen.jobs.waiting import in_order
from vaultgen.loading.evaluation import evaluation_of
from vaultgen.notes.formats import code, count, series, show
from vaultgen.notes.quotable import (
    AREAS,
    COUNTED,
    LABEL_SCORES,
    LazyRecord,
    binary_values,
    model_values,
)

Result = TypeVar("Result")

_FEATURES_NAMED = 4
# These names do not say which rows they are of, so the callout does.
_ON_TEST_SET = (*LABEL_SCORES, *AREAS, "confusion")
_OUT_OF_FOLD = tuple(name for name in COUNTED if name not in _ON_TEST_SET)
_SCALED = {"standard": ", standardised", "unit": ", scaled to 0–1"}


async def load_trained(request: Request, run: Runner) -> "Trained":
    spec, source = request.spec, await read_data(request, run)
    assert spec, "a block has keys"
    kinds = [await named_model(name, request.settings, run) for name in spec.model]
    models = await block_models(kinds, spec, request.settings, source.data, run)
    settings = replace(request.settings, models=models)
    evaluation = (await evaluation_of(source, settings, run)).evaluation
    detects = spec.positive is not None and len(source.data.labels) > 2
    if detects:
        evaluation = await against_rest(evaluation)
    return Trained(request, evaluation, source, [kind.title for kind in kinds], detects)


def succeeded(outcome: Result | Failure) -> Result:
    """One model that fails makes the whole block fail."""
    if isinstance(outcome, Failure):
        raise InputError(outcome.sentence)
    return outcome


class Trained(Subject):
    """With `detects`, the block's `positive` has made one class of several the whole question."""

    def __init__(
        self,
        request: Request,
        evaluation: Evaluation,
        source: Source,
        kinds: list[str],
        detects: bool,
    ) -> None:
        self.evaluation = evaluation
        self.about = about = source.about
        self._shown = {name.casefold() for name in request.spec.show} if request.spec else set()
        column = request.settings.data.target
        self._target = code(about.target) if column else f"the {show(about.target)}"
        self.data, self.models, self.run = evaluation.data, evaluation.models, evaluation.run
        self.titles, self.classes = [model.title for model in self.models], self.data.classes
        self.sides = evaluation.negative_name, evaluation.positive_name
        self.private = request.has_file
        self.target_precision = request.settings.evaluation.target_precision
        who = series(kinds) if len(kinds) <= 2 else f"{len(kinds)} models"
        question = f": {show(self.sides[1])} or {show(self.sides[0])}" * detects
        self.title = f"{who} on {show(about.name)}{question}"
        description = self._description(request.spec.vary if request.spec else ())
        left_out = source.audit.rows_left_out() if source.audit else ()
        self.description = " ".join([description, *map(show, left_out)])

    def rows(self, number: int, kind: str = "") -> str:
        """Such as "38 test flowers"."""
        return count(number, f"{kind} {self.about.sample}".strip())

    async def results(self) -> Sequence[ModelResult]:
        return [succeeded(outcome) for outcome in await self.evaluation.results()]

    async def detections(self) -> tuple[Sequence[Detection], str]:
        found = await in_order(*map(self._binary, self.models))
        rows = max(len(each.oof.truth) for each in found)
        detections = [Detection(r.model.title, r.oof, r.curve, r.design) for r in found]
        return detections, f"{self.rows(rows, 'training')}, out of fold"

    async def matrices(self) -> tuple[Sequence[Scores], str]:
        results = await self.results()
        return [result.test for result in results], self.rows(len(self.data.test), "test")

    async def scores(self) -> list[str]:
        return await trained_scores(self.evaluation, await self.results())

    async def remarks(self, quoted: Sequence[str]) -> list[str]:
        sources = " ".join([*self._rows_of(quoted), *self._averaging()])
        return [*filter(None, [sources]), *await self._warnings()]

    def _rows_of(self, quoted: Sequence[str]) -> list[str]:
        """A sentence that says which rows the note's values are of."""
        question = f" for {show(self.sides[1])}" + " against the rest" * (len(self.classes) > 2)
        meanings = {_ON_TEST_SET: "on the test set", _OUT_OF_FOLD: f"out of fold,{question}"}
        clauses = [
            f"{series(names)} {'is' if len(names) == 1 else 'are'} {meaning}"
            for group, meaning in meanings.items()
            if (names := [code(name) for name in group if name in quoted])
        ]
        return [f"In this note's text, {'; '.join(clauses)}."] if clauses else []

    def _averaging(self) -> list[str]:
        """Why two numbers for the same score can differ."""
        if (rounds := len(self.data.rounds)) > 1:
            return [
                f"The folds were drawn {rounds} times. The table of scores and the `cv_` values "
                "use all draws. Single folds, counts, and the rates and curves made from counts "
                "are of the first."
            ]
        if "scores" in self._shown and self._shown & {"roc", "pr"}:
            return ["An area in the table is the mean over the folds, while a curve pools them."]
        return []

    async def _warnings(self) -> list[str]:
        """In our own words, since the text of a warning is never published."""
        unsettled = [r.model.title for r in await self.results() if r.warnings]
        advice = "stopped before converging. Raise `max_iter` in `params`."
        return [f"{series(unsettled)} {advice}"] if unsettled else []

    def values(self) -> list[LazyRecord]:
        return [self._values(model) for model in self.models]

    def _values(self, model: Model) -> LazyRecord:
        """Where `models.NAME` and `binary` share a name, it is that of `models.NAME`."""

        async def tested(name: str) -> object:
            answers = await self.evaluation.binary_test(await self._binary(model))
            return getattr(answers.counts, name)

        binary = binary_values(partial(self._binary, model))
        own = dict(model_values(self.evaluation, model).fields)
        del own["link"]  # The model has no note of its own.
        on_test = {f"test_{name}": partial(tested, name) for name in _OUT_OF_FOLD}
        sizes = {"test_rows": len(self.data.test), "positive": self.sides[1], "binary": binary}
        return LazyRecord({**binary.fields, **own, **on_test, **sizes})

    async def _binary(self, model: Model) -> BinaryResult:
        return succeeded(await self.evaluation.binary(model))

    def _description(self, varied: Collection[str]) -> str:
        data, about, models = self.data, self.about, self.models
        calls = dict.fromkeys(code(_call(model, varied)) for model in models)
        names = [feature.name for feature in data.features]
        features = series(names)
        if len(names) > _FEATURES_NAMED:
            features = count(len(names), "pixel" if data.images else "feature")
        scales = {model.spec.scale for model in models}
        scaled = _SCALED.get(scales.pop(), ", unscaled") if len(scales) == 1 else ""
        if data.texts:
            scaled = ", read word by word" if len(names) == 1 else ", with text read word by word"
        caps = [f"at most {cap:,} a fit" for cap in {m.spec.max_rows for m in models} if cap]
        split = {"grouped": " by ", "ordered": " in order of "}.get(about.split)
        folds = count(len(data.folds), "fold") + (
            f"{split}{show(about.split_column)}" if split else ""
        )
        return (
            f"{series(calls)} {'predicts' if len(calls) == 1 else 'predict'} "
            f"{self._target} from {features}{scaled}, on {show(about.name)}: "
            f"{self.rows(len(data.train))} to train ({', '.join([folds, *sorted(caps)])}) and "
            f"{len(data.test):,} to test, with seed {data.seed}."
        )


def _call(model: Model, varied: Collection[str]) -> str:
    """As Python would make it. The parameters that differ between models have no value here."""
    tuned = {name: "tuned" for each in model.candidates[:1] for name in each.values}
    params = {name: "…" if name in varied else repr(v) for name, v in model.spec.params.items()}
    written = ", ".join(f"{name}={value}" for name, value in (params | tuned).items())
    return f"{model.info.class_name}({written})"
