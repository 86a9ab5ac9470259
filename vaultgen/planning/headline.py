"""The summary that a build on a user's table or folder prints in the terminal."""

from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate


async def headline(context: Context) -> str:
    """Names the best model. It gives no test score, lest the user tune by it."""
    ranking = await context.evaluation.ranking()
    if not (context.settings.on_table or context.about.files) or not ranking.results:
        return ""
    winner, rivals = ranking.winner, len(ranking.unbeaten)
    own, dummy = (rate(ranking.score(result)) for result in (winner, ranking.baseline))
    scores = f"out-of-fold {ranking.metric.title} {own}, against {dummy} for the dummy"
    if ranking.lead == "none":
        best = f" {winner.model.title} comes first: {scores}." * winner.model.learns
        return f"No model is shown to beat the dummy.{best} The note Findings says more."
    level = f" It is not shown to beat {rivals} of the other models." * (rivals > 0)
    if rivals == 1:
        level = f" It is not shown to beat {ranking.unbeaten[0].model.title}."
    return f"Best model: {winner.model.title}, {scores}.{level} The note Findings says what to do."
