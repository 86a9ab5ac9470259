"""The Dataset: a summary of the data and, for a user's table, its audit."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.data.audit import (
    FEW_VALUES,
    LEAK_CLASS,
    LEAK_ROWS,
    SMALL_CLASS,
    Audit,
    Role,
    RowBlock,
)
from vaultgen.data.preprocessing import MAX_LEVELS
from vaultgen.data.words import DIMENSIONS, MAX_WORDS
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS
from vaultgen.notes.context import Context
from vaultgen.notes.formats import num
from vaultgen.notes.note import Draft, Plot, plot, public_plot
from vaultgen.notes.topic import Finding
from vaultgen.notes.worked import n, worked

from .compute import (
    SUMMARY_ROWS,
    FeatureSummary,
    class_images,
    pooled_histograms,
    summarise_features,
)
from .figures import class_balance, distributions, levels, rounded_levels, sample_images
from .single_features import CLASS_ROWS, MOST_BANDS
from .texts import summarise_texts
from .twins import compare_without_twins

_EVEN, _SKEWED = 1.5, 3  # The largest class, as a multiple of the smallest.

Parts = tuple[dict[str, object], dict[str, Plot]]


class ClassSize(NamedTuple):
    name: str
    label: str
    train: int
    test: int
    total: int
    share: float


async def report(context: Context) -> Draft:
    data = context.data
    tested = np.bincount(data.test.y, minlength=len(data.labels))
    samples = len(data.train) + len(data.test)
    sizes = [
        ClassSize(name, label, train, test, train + test, (train + test) / samples)
        for name, label, train, test in zip(
            data.classes, data.spellings, data.counts.tolist(), tested.tolist(), strict=True
        )
    ]
    largest, smallest = (pick(sizes, key=lambda size: size.total) for pick in (max, min))
    ratio = largest.total / smallest.total
    example, twins = sizes[context.evaluation.positive], await compare_without_twins(context)
    plain = data.without_texts()
    found = (
        await context.run(summarise_features, plain) if plain.features and not data.images else None
    )
    values, figures = await _images(context) if data.images else _features(context, found)
    values |= {
        "samples": samples,
        "sizes": sizes,
        "largest": largest,
        "smallest": smallest,
        "ratio": ratio,
        "example": example,
        "expected": worked(n(example.total) * (n(len(data.test)) / samples), 1),
        "one_mistake": 1 / len(data.test),
        "audit": context.audit,
        "twins": twins,
        "many_classes": len(sizes) > 12,
        "small_class": SMALL_CLASS,
        "few_values": FEW_VALUES,
        "leak_rows": LEAK_ROWS if len(data.train) > LEAK_ROWS else None,
        "max_levels": MAX_LEVELS,
        "texts": await context.run(summarise_texts, data) if data.texts else [],
        "plain_features": len(plain.features),
        "dimensions": DIMENSIONS,
        "max_words": MAX_WORDS,
    }
    verdicts: dict[str, object] = {"balance": balance(ratio), "split": context.about.split}
    if found:
        verdicts |= {"lone_lead": found.alone.lead, "lone_best": found.alone.best[0].name}
    if audit := context.audit:
        values |= _columns(audit)
        verdicts["leak"] = leak(audit, data.counts)
        verdicts["twins"] = share_with_twins(len(audit.twins), len(data.test))
        verdicts["worse_without_twins"] = twins.moved(-1) if twins else []
        verdicts["better_without_twins"] = twins.moved(1) if twins else []
        values["blocks"] = [_block(block, data.classes, samples) for block in audit.blocks]
    figures["class-balance"] = public_plot(
        class_balance, data.classes, data.counts, tested, context.about.sample
    )
    results = {
        "samples": num(samples),
        "features": num(len(data.features)),
        "classes": num(len(sizes)),
    }
    return Draft(values, figures, results, verdicts=verdicts)


def balance(ratio: float) -> Literal["perfect", "even", "uneven", "skewed"]:
    if ratio < _EVEN:
        return "perfect" if ratio == 1 else "even"
    return "uneven" if ratio < _SKEWED else "skewed"


def leak(audit: Audit, counts: Ints) -> Literal["found", "none near", "none exact"]:
    if audit.possible_leaks or any(column.role is Role.LEAK for column in audit.columns):
        return "found"
    return "none near" if (counts >= LEAK_CLASS).sum() > 1 else "none exact"


def share_with_twins(twins: int, tested: int) -> Literal["none", "some", "all"]:
    return "all" if twins == tested else "some" if twins else "none"


def _block(block: RowBlock, classes: Sequence[str], samples: int) -> dict[str, object]:
    most = max(block.by_class)
    return {
        "count": block.count,
        "share": block.count / samples,
        "rows": block.rows,
        "commonest": classes[block.by_class.index(most)],
        "others": block.count - most,
    }


def _columns(audit: Audit) -> dict[str, object]:
    features = [column for column in audit.columns if column.role.feature]
    gapped = [column for column in features if column.gaps]
    return {
        "features": features,
        "roles": {column.role for column in audit.columns},
        "pooled": [column for column in features if column.distinct > MAX_LEVELS],
        "gapped": gapped,
        "gaps": sum(column.gaps for column in gapped),
        "slips": [column for column in features if column.unreadable],
        "more_slips": any(column.unreadable > len(column.examples) for column in features),
        "more_oddities": any(each.count > len(each.examples) for each in audit.suspicious_values),
        "many_columns": len(audit.columns) > 30,
        "many_gapped": len(gapped) > 15,
    }


async def _images(context: Context) -> Parts:
    found = await context.run(class_images, context.data)
    names = [context.data.classes[at] for at in found.class_ids]
    return {"album": found}, {
        "sample-images": plot(sample_images, found, names, context.data.max_pixel)
    }


def _features(context: Context, found: FeatureSummary | None) -> Parts:
    if found is None:
        return {"portrait": None}, {}
    ids = found.class_ids
    names = [context.data.classes[at] for at in ids]
    by_spread = sorted(found.spreads, key=lambda spread: spread.deviation)
    mixed = len(by_spread) > 1 and by_spread[-1].deviation > 10 * by_spread[0].deviation
    values = {
        "portrait": found,
        "drawn": context.data.sample(SUMMARY_ROWS),
        "extremes": (by_spread[0], by_spread[-1]) if mixed else None,
        "spreads": found.spreads[:100],
        "unlisted": sum(feature.numeric for feature in context.data.features) - len(found.spreads),
        "class_rows": CLASS_ROWS,
        "most_bands": MOST_BANDS,
        "min_level_rows": MIN_PUBLIC_ROWS,
    }
    return values, {
        "feature-distributions": plot(distributions, found.histograms, ids, names).if_private(
            _public_histograms, context, ids, names
        ),
        "feature-levels": plot(levels, found.level_counts, ids, names).if_private(
            _public_levels, found, names
        ),
    }


async def _public_histograms(context: Context, ids: Sequence[int], names: Sequence[str]) -> Plot:
    return public_plot(
        distributions, await context.run(pooled_histograms, context.data), ids, names
    )


async def _public_levels(found: FeatureSummary, names: Sequence[str]) -> Plot:
    level_counts = [each.rounded_down() for each in found.level_counts]
    return public_plot(rounded_levels, level_counts, found.class_ids, names)


FINDING = Finding(
    "The Dataset", "Foundations", report, card=(2, 0), edges_in={"Dataset Terminology": "describes"}
)
