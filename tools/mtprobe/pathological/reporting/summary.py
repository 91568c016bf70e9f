"""A run's counts, verdict and notes."""

from collections import Counter
from collections.abc import Iterator

from mtprobe.models.worker import INSTALL_LOCAL
from mtprobe.pathological.inputs import lookup_form
from mtprobe.pathological.job import Job
from mtprobe.pathological.reporting.items import kind_of
from mtprobe.pathological.result import TIERS, KindGroup, PathologicalRun
from mtprobe.pathological.searching.candidates import Candidates
from mtprobe.pathological.searching.examination import sort_answers
from mtprobe.pathological.searching.translations import TranslationStore
from mtprobe.pathological.searching.waves import Search

# The shares of the sentences and positions, and of the pairs, below which finding nothing shows nothing.
_ENOUGH_PLACES, _ENOUGH_PAIRS = 0.5, 0.1


def count_pairs(state: PathologicalRun, space: Candidates) -> None:
    kinds = Counter(variant.kind for variants in space.values() for variant in variants)
    state.groups = [KindGroup(kind=kind, pairs=count) for kind, count in kinds.most_common()]
    state.done, state.total = 0, kinds.total()


def note_barren(state: PathologicalRun, space: Candidates) -> None:
    if barren := [source for source, variants in space.items() if not variants]:
        state.notes.append(f"Sentences with nothing to edit: {len(barren)}, first {barren[0][:80]!r}.")


def count_issues(state: PathologicalRun, search: Search) -> None:
    examinations, leads = search.examinations.values(), search.leads()
    tested = Counter(variant.kind for examination in examinations for variant in examination.tested)
    likely = Counter(kind_of(hit) for hit in leads if hit.tier == "likely")
    pairs = {group.kind: group.pairs for group in state.groups}
    groups = (
        KindGroup(kind=kind, pairs=pairs.get(kind, 0), tested=tested[kind], likely=likely[kind])
        for kind in {**pairs, **likely}
    )
    state.groups = sorted(groups, key=lambda group: (-group.likely, -group.pairs))
    state.issues = {tier: sum(hit.tier == tier for hit in leads) for tier in TIERS}
    state.done = tested.total()
    state.errors = sum(len(examination.faults) for examination in examinations)
    state.coverage = _share(state.done, state.total)
    state.deterministic = search.deterministic


def conclude(
    state: PathologicalRun,
    job: Job,
    space: Candidates,
    search: Search,
    store: TranslationStore,
    *,
    untraced: int,
) -> None:
    positions = sum(len({(v.start, v.end) for v in variants}) for variants in space.values())
    reached = sum(len({(v.start, v.end) for v in each.tested}) for each in search.examinations.values())
    state.position_coverage = _share(reached, positions)
    # An aimed search makes no variants of a sentence until it has its translation.
    translated = {
        source: variants for source, variants in space.items() if sort_answers(source, (), store)[0]
    }
    unreached = state.sentences - len(translated) if job.meaning else 0
    why = obstacle(state, unreached) or ("the judge left translations unread" if untraced else None)
    state.verdict = "issues" if search.leads() else "inconclusive" if why else "no_issues"
    sentences = [f"Inconclusive: {why}."] if state.verdict == "inconclusive" else []
    if unreached:
        sentences.append(f"Only {len(translated):,} of {state.sentences:,} sentences have a translation.")
    if unreached or state.done < state.total:
        sentences.append(
            f"Compared {state.done:,} of {state.total:,} pairs, at {reached:,} of {positions:,} positions."
        )
        if not store.translating.translator:
            sentences.append("A pair needs translations of both its source and its variant.")
        elif not store.remaining:
            sentences.append(f"Raise max_calls above {state.max_calls} to go on from here.")
    state.message = " ".join(sentences) or None
    note_barren(state, translated if job.meaning else space)
    state.notes += _notes(job, space, search, store)


def obstacle(state: PathologicalRun, unreached: int = 0) -> str | None:
    """What would have hidden issues, had there been any."""
    if not state.done:
        return "no pair was compared"
    if state.deterministic is False:
        return "the translator samples, which hides collisions; set its temperature to 0, or give meaning"
    if state.errors > state.done:
        return "most texts got no translation"
    shares = 1 - unreached / max(1, state.sentences), state.position_coverage or 0
    is_little = min(shares) < _ENOUGH_PLACES or state.done < _ENOUGH_PAIRS * state.total
    return "too little was compared" if is_little else None


def _notes(job: Job, space: Candidates, search: Search, store: TranslationStore) -> Iterator[str]:
    translating, leads = store.translating, search.leads()
    if job.judge is None:
        yield (
            "Meaning was not judged, so only a lost negation or number is likely. "
            f"To rank the rest, {INSTALL_LOCAL}"
        )
    if translating.translator is None:
        yield (
            "Supplied translations count as not translated in isolation: "
            "seeing two sentences together can hide a collision, or cause one."
        )
        known = {
            lookup_form(text)
            for source, variants in space.items()
            for text in (source, *(v.text for v in variants))
        }
        if strays := [text for text in translating.supplied if text not in known]:
            yield f"Translations that match no source or variant: {len(strays)}, first of {strays[0][:80]!r}."
    elif search.deterministic is None and not job.meaning:
        yield "Whether the translator is deterministic was not tested."
    elif search.deterministic is False and leads:
        yield "The translator samples: hits were retested, and other collisions may be hidden."
    if faults := [fault for each in search.examinations.values() for fault in each.faults.values()]:
        yield f"Texts with no translation, never counted as collisions: {len(faults)}. {faults[0][:200]}"
    if job.meaning and job.recipe:
        yield "The search was aimed: its pairs are the edits of weakly covered words, and a few others."
    if job.meaning and leads:
        yield "faulty and lost_words are model-judged."
    if translating.back_translator and leads:
        subject = "meaning is" if job.meaning else "faulty and meaning are"
        yield f"{subject} model-judged, from a back-translation."
        if missing := sum(store.meaning(hit.collision.translation) is None for hit in leads):
            yield f"Issues with no back-translation, as it failed or the budget ran out: {missing}."


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
