"""The built-in pair of features, for a lesson that the vault's own pair cannot serve."""

from vaultgen.study.results import Lesson
from vaultgen.study.study import LESSON_SOURCE, Study
from vaultgen.training.plane import choose_plane


async def borrowed_lesson(study: Study) -> Lesson:
    source = await study.borrow(LESSON_SOURCE)
    plane = await study.run(choose_plane, source.data, seconds=1)
    assert plane, "the lesson's built-in set has continuous features"
    return Lesson(plane, source.about, borrowed=True)
