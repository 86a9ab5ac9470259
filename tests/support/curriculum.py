"""The notes that a vault with the default models must hold."""

from vaultgen.course.order import READING_ORDER
from vaultgen.planning.contents import load_topic
from vaultgen.settings.config import default_models

TOPICS = {name: load_topic(name) for name in READING_ORDER}
MODEL_PATHS = [f"Models/{model['title']}.md" for model in default_models().values()]
RESULT_PATHS = [f"Results/{model['title']} Results.md" for model in default_models().values()]
ALL_PATHS = (
    MODEL_PATHS
    + RESULT_PATHS
    + [
        f"{topic.chapter}/{topic.title}.md".lstrip("/")
        for topic in TOPICS.values()
        if not topic.estimator or topic.stands_alone
    ]
)
CHAPTER_PATHS = [
    path for path in ALL_PATHS if "/" in path and not path.startswith(("Reference/", "Results/"))
]
EXERCISED = ["Foundations", "Evaluation", "Models", "Beyond Binary"]
RECAP_PATHS = [f"Recaps/{chapter} Recap.md" for chapter in EXERCISED]
ALL_PATHS += RECAP_PATHS
ALL_PATHS += [f"Exercises/{c} {side}.md" for c in EXERCISED for side in ("Exercises", "Solutions")]
