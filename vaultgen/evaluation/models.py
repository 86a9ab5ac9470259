"""A model to evaluate: a named estimator, and the candidates of its search."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from vaultgen.evaluation.fitting.spec import EstimatorInfo, EstimatorSpec, describe_estimator
from vaultgen.jobs.run import Runner, run_here


@dataclass(frozen=True, eq=False)
class Candidate:
    """One combination of the values that a search tries."""

    values: Mapping[str, str]  # As the settings write them.
    spec: EstimatorSpec
    info: EstimatorInfo

    @property
    def label(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.values.items())


@dataclass(frozen=True)
class Model:
    """A named estimator to evaluate.

    With a search, it has the first candidate's values until `Evaluation.tuned` has chosen.
    """

    name: str
    title: str
    spec: EstimatorSpec = field(compare=False)
    info: EstimatorInfo = field(compare=False)
    declared: bool = True  # False for an extra model, which is not ranked and has no note.
    candidates: tuple[Candidate, ...] = field(default=(), compare=False)
    unscaled_in_binary: bool = field(default=False, compare=False)  # See `for_binary`.
    origin: str = field(default="", compare=False)  # Where it is declared, for error messages.

    def taking(self, candidate: Candidate) -> "Model":
        """A copy with the candidate's values."""
        return replace(self, spec=candidate.spec, info=candidate.info)

    def for_binary(self) -> "Model":
        """The model for one class against the rest, where the textbook's SGD takes raw pixels."""
        if not self.unscaled_in_binary:
            return self
        return replace(self, spec=replace(self.spec, scale="none"))

    def capped(self, rows: int) -> "Model":
        """Another model, which trains on at most so many rows."""

        def cap(spec: EstimatorSpec) -> EstimatorSpec:
            return replace(spec, max_rows=min(rows, spec.max_rows or rows))

        candidates = tuple(replace(each, spec=cap(each.spec)) for each in self.candidates)
        name = f"{self.name} on {rows} rows"
        return replace(self, name=name, spec=cap(self.spec), candidates=candidates)

    @property
    def kind(self) -> str:
        """The name of its class, or "" if that is not scikit-learn's."""
        from_sklearn = self.spec.estimator.startswith("sklearn.") and not self.spec.file
        return self.spec.class_name if from_sklearn else ""

    @property
    def may_name_labels(self) -> bool:
        """Whether it may refer to a class by label: in `class_weight`, or in custom code."""
        return self.info.needs_adapter or not self.kind

    @property
    def learns(self) -> bool:
        """Whether it uses the features, as all but a dummy do."""
        return self.kind != "DummyClassifier"


async def make_model(name: str, spec: EstimatorSpec, seed: int, run: Runner = run_here) -> Model:
    """A model without a search. Raises BadModel for all that can be seen without fitting."""
    return Model(name, name, spec, await run(describe_estimator, spec, seed))
