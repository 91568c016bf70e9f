"""A run's work, from sentences to items."""

from collections.abc import Iterable

from mtprobe.pathological.comparing.meaning import Judge
from mtprobe.pathological.job import Job, Translating
from mtprobe.pathological.reporting import summary
from mtprobe.pathological.reporting.items import issue_items, pair_item
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.searching.aiming import Aim
from mtprobe.pathological.searching.candidates import Candidates, best_first, variants_of
from mtprobe.pathological.searching.translations import TranslationStore
from mtprobe.pathological.searching.waves import Search
from mtprobe.pathological.tracing.choice import open_tracer
from mtprobe.pathological.tracing.tracer import Tracer
from mtprobe.runs.active import ActiveRun
from mtprobe.runs.journal import Journal
from mtprobe.runs.store import RunFolder
from mtprobe.runs.types import DamagedRunError
from mtprobe.translators.base import Request
from mtprobe.translators.dispatch import Dispatcher


def work(job: Job, run: ActiveRun[PathologicalRun]) -> None:
    if job.meaning and job.translating:
        _aim(job, job.meaning, job.translating, run)
        return
    space: Candidates = {}
    for source, variants in variants_of(job, job.texts.sentences, Journal(run.folder.path, "variants")):
        space[source] = variants
        run.state.done = len(space)
        run.checkpoint()
    if job.translating:
        _search(job, run, TranslationStore(run, job.translating, job.concurrency), space, [space], None)
    else:
        _list_pairs(
            run,
            space,
            "Nothing was translated. Repeat the call with target_lang and a translator, or with your own "
            "translations of the first pairs' sources and variants.",
        )


def require_ready(job: Job, state: PathologicalRun) -> None:
    """A missing key stores no run. One that exists already may hold all that it needs."""
    translating = job.translating
    if translating and translating.translator and not RunFolder(state.run_id).state_path.is_file():
        requests = (Request(text, translating.target_lang, job.source_lang) for text in job.texts.sentences)
        Dispatcher(translating.translator, max_calls=job.budget).require_ready(requests)


def must_go_on(state: PathologicalRun) -> bool:
    """Whether the same run was finished with a smaller budget, or with a verdict that it cannot bear."""
    try:
        stored = RunFolder(state.run_id).load(PathologicalRun)
    except DamagedRunError:
        return False
    if stored.verdict == "no_issues" and summary.obstacle(stored):
        return True
    return stored.max_calls is not None and (state.max_calls is None or state.max_calls > stored.max_calls)


def _aim(job: Job, meaning: str, translating: Translating, run: ActiveRun[PathologicalRun]) -> None:
    store = TranslationStore(run, translating, job.concurrency)
    tracer = open_tracer(meaning, run, translating.source_lang, translating.target_lang, job.concurrency)
    aim = Aim(job, run, store, tracer)
    if translating.translator or job.has_translated_variants or job.recipe is None:
        _search(job, run, store, aim.space, aim.rounds(), tracer)
    else:
        *_, space = aim.rounds()
        _list_pairs(
            run,
            space,
            "These pairs are aimed at your translations. Translate the first variants, "
            "and repeat the call with those translations added.",
        )
    run.state.errors += tracer.unanswered
    run.state.notes += tracer.notes()


def _list_pairs(run: ActiveRun[PathologicalRun], space: Candidates, message: str) -> None:
    summary.count_pairs(run.state, space)
    summary.note_barren(run.state, space)
    run.replace_items(pair_item(source, variant.text, variant.kind) for source, variant in best_first(space))
    run.state.done, run.state.message = run.state.total, message


def _search(
    job: Job,
    run: ActiveRun[PathologicalRun],
    store: TranslationStore,
    space: Candidates,
    rounds: Iterable[Candidates],
    tracer: Tracer | None,
) -> None:
    judge = Judge(job.judge, Journal(run.folder.path, "judgements"), run.checkpoint)
    search = Search(space, store, judge, tracer, budget=job.budget, judge_first=job.judge_first)
    run.state.isolated = store.translating.translator is not None
    for _ in search.waves(rounds):
        issues = (issue for examination in search.examinations.values() for issue in examination.issues)
        # The caller asked about each ready-made pair, so each gets its own answer.
        run.replace_items(list(issue_items(issues, store, judge, fold=job.recipe is not None)))
        summary.count_pairs(run.state, space)
        summary.count_issues(run.state, search)
        run.checkpoint()
    summary.conclude(run.state, job, space, search, store, untraced=tracer.unanswered if tracer else 0)
