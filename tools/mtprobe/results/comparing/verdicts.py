"""What a comparison found, in sentences that say what they are about."""

from collections.abc import Sequence

from mtprobe.integrity.benchmark.result import MEANING
from mtprobe.results.comparing.ranking import Ranking
from mtprobe.results.comparing.result import Difference, Winner

_RIVALS_NAMED = 4


def on_ranking(ranking: Ranking) -> str:
    column, first, last = ranking.column, ranking.standings[0], ranking.standings[-1]
    best, worst = (f"{each.name} ({column.shown(each.score)})" for each in (first, last))
    others = len(ranking.standings) - 1
    if column.kind == "amount":
        return f"Ranked by {column.about}, untested: {best} is first and {worst} is last. {column.caveat}"
    if len(ranking.rivals) == others:
        finding = f"{best} cannot be told apart from {worst if others == 1 else 'any other system'}."
    elif ranking.rivals:
        finding = (
            f"{best} is first, but cannot be told apart from {_listed(ranking.rivals)}. {worst} is last."
        )
    elif others == 1:
        finding = f"{best} is significantly ahead of {worst}."
    else:
        finding = f"{best} is significantly ahead of every other system. {worst} is last."
    return f"Ranked on {ranking.records:,} records by {column.about}: {finding} {column.caveat}"


def on_pair(headlines: Sequence[Difference], better: Winner | None, *, skill: str | None) -> str:
    significant = [headline for headline in headlines if headline.significant]
    rows = significant or [headlines[0], *(each for each in headlines[1:] if each.scope == MEANING)]
    if skill:
        skills, caveat = [skill], ""
    else:
        skills = list(dict.fromkeys(_skill(row.scope) for row in rows))
        has_meaning = any(headline.scope == MEANING for headline in headlines)
        caveat = f" The checks do not judge {'' if has_meaning else 'meaning, '}fluency or style."
    if better:
        opening = f"The {better} is significantly better at"
    else:
        opening = (
            "Each is significantly better somewhere in" if significant else "No significant difference in"
        )
    figures = "; ".join(
        f"on {row.scope}, baseline {row.baseline_rate:.1%} and candidate {row.candidate_rate:.1%} "
        f"(p = {row.p_value:.3f})"
        for row in rows
    )
    return f"{opening} {' and '.join(skills)}: {figures}.{caveat}"


def _skill(scope: str) -> str:
    if scope == MEANING:
        return "keeping the meaning"
    return "keeping to the terminology" if scope.startswith("D5") else "passing the integrity checks"


def _listed(names: Sequence[str]) -> str:
    if len(names) > _RIVALS_NAMED:
        names = [*names[: _RIVALS_NAMED - 1], f"{len(names) - _RIVALS_NAMED + 1} others"]
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))
