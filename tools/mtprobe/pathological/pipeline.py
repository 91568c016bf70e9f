"""A run's work, from sentences to items."""

from mtprobe.pathological.comparing.meaning import Judge
from mtprobe.pathological.job import Job, Translating
from mtprobe.pathological.reporting import summary
from mtprobe.pathological.reporting.items import issue_items, pair_item
from mtprobe.pathological.result import PathologicalRun
from mtprobe.pathological.searching.candidates import Candidates, best_first, variants_of
from mtprobe.pathological.searching.translations import TranslationStore
from mtprobe.pathological.searching.waves import Search
from mtprobe.runs.active import ActiveRun
from mtprobe.runs.journal import Journal
from mtprobe.runs.store import DamagedRunError, RunFolder


def work(job: Job, run: ActiveRun[PathologicalRun]) -> None:
    space: Candidates = {}
    for source, variants in variants_of(job, job.texts.sentences, Journal(run.folder.path, "variants")):
        space[source] = variants
        run.state.done = len(space)
        run.checkpoint()
    summary.count_pairs(run.state, space)
    if job.translating:
        _search(job, job.translating, space, run)
    else:
        run.replace_items(
            pair_item(source, variant.text, variant.kind) for source, variant in best_first(space)
        )
        run.state.done = run.state.total
        run.state.message = (
            "Nothing was translated. Repeat the call with target_lang and a translator, or with your own "
            "translations of the first pairs' sources and variants."
        )


def extends_budget(state: PathologicalRun) -> bool:
    """Whether this call allows more than did the one that finished the same run."""
    try:
        stored = RunFolder(state.run_id).load(PathologicalRun)
    except DamagedRunError:
        return False
    return stored.max_calls is not None and (state.max_calls is None or state.max_calls > stored.max_calls)


def _search(job: Job, translating: Translating, space: Candidates, run: ActiveRun[PathologicalRun]) -> None:
    store = TranslationStore(run, translating, job.concurrency)
    judge = Judge(job.judge, Journal(run.folder.path, "judgements"), run.checkpoint)
    search = Search(space, store, judge, budget=job.budget, judge_first=job.judge_first)
    run.state.isolated = translating.translator is not None
    for _ in search.waves():
        issues = (issue for examination in search.examinations.values() for issue in examination.issues)
        # The caller asked about each ready-made pair, so each gets its own answer.
        run.replace_items(list(issue_items(issues, store, judge, fold=job.recipe is not None)))
        summary.count_issues(run.state, search)
        run.checkpoint()
    summary.conclude(run.state, job, space, search, store)
