"""A tool's result as one page: the summary, the worst few entries, and the call that fetches more."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from mtprobe.integrity.project.strings.result import StringList
from mtprobe.pathological.result import PathologicalRun
from mtprobe.results.comparing.result import Comparison
from mtprobe.runs.selection import select_items
from mtprobe.runs.types import Run
from mtprobe_server.serving.definitions import PAGE_ITEMS, WAIT_SECONDS
from mtprobe_server.serving.string_pages import page_of_strings
from mtprobe_server.serving.trimming import Payload, fit_summary, shrink, size, without_idle_fields

RESULT_BYTES = 7_800
_HINT_BYTES = 900
_SUMMARY_BYTES = 3_800
_ENTRY_BYTES = 1_500
# A tool that starts a run shows only a few of its worst items; get_run fills its pages.
_FIRST_ITEMS = 5

_PAGED_LISTS = {
    "validate_record": ("findings",),
    "validate_files": ("findings",),
    "compare_runs": ("newly_broken", "newly_fixed"),
}


def fit_result(tool: str, arguments: dict[str, Any], result: BaseModel) -> Payload:
    if isinstance(result, Run):
        return _fit_run(tool, arguments, result)
    if isinstance(result, StringList):
        page = page_of_strings(result, RESULT_BYTES - _HINT_BYTES)
        is_whole = len(page["strings"]) == len(result.strings)
        return page if is_whole else page | {"more": _next_call(tool, arguments, len(page["strings"]))}
    lists = {name: getattr(result, name) for name in _PAGED_LISTS.get(tool, ())}
    if isinstance(result, Comparison) and not result.groups:
        # Of more than two runs, it is the ranking that is paged.
        lists = {"ranking": result.ranking}
    if tool == "validate_record":
        lists["findings"] = sorted(lists["findings"], key=lambda finding: finding.severity != "error")
    page = _page(result, lists)
    shown = sum(len(page[name]) for name in lists)
    if shown < sum(map(len, lists.values())):
        page["more"] = _next_call(tool, arguments, shown)
    return page


def _next_call(tool: str, arguments: dict[str, Any], shown: int) -> Payload | str:
    if tool == "validate_record":
        return "Fix these and call again, or save both texts and page through validate_files."
    return _call(tool, arguments | {"offset": arguments.get("offset", 0) + shown})


def _fit_run(tool: str, arguments: dict[str, Any], run: Run[Any]) -> Payload:
    if not run.items_path:
        return _page(run, {"items": run.items[:_FIRST_ITEMS]})
    query = arguments if tool == "get_run" else {"run_id": run.run_id}
    awaiting = run.status == "awaiting_translations"
    if tool != "get_run":
        # Sources and untranslated pairs are there to be worked through.
        is_worklist = awaiting or (isinstance(run, PathologicalRun) and run.issues is None)
        run = select_items(run, order="worst", limit=PAGE_ITEMS if is_worklist else _FIRST_ITEMS)
    reads_groups = query.get("group_offset") is not None
    page = _page(run, {"items": [] if reads_groups else run.items}, whole_entries=awaiting)
    seen = int(query.get("offset", 0)) + len(page["items"])
    if (left := (run.items_matched or 0) - seen) > 0:
        page["omitted"] = page.get("omitted", {}) | {"items": left}
        page["more"] = _call("get_run", query | {"offset": seen, "group_offset": None, "limit": None})
    if "groups" in page.get("omitted", {}):
        groups_seen = int(query.get("group_offset") or 0) + len(page["groups"])
        page["more_groups"] = _call("get_run", {"run_id": run.run_id, "group_offset": groups_seen})
    if run.status == "running":
        page["message"] = "Still running. get_run waits for it; cancel_run stops it."
        page["more"] = _call("get_run", {"run_id": run.run_id, "wait_seconds": WAIT_SECONDS})
    return page


def _page(
    result: BaseModel, lists: dict[str, Sequence[BaseModel]], *, whole_entries: bool = False
) -> Payload:
    """`whole_entries` is for texts to be translated, which are cut only if one alone overflows the page."""
    room = RESULT_BYTES - _HINT_BYTES
    summary = result.model_dump(mode="json", exclude=set(lists))
    for name in summary.keys() & {"groups", "ranking"}:
        summary[name] = list(map(without_idle_fields, dict(result)[name]))
    page, omitted = fit_summary(summary, _SUMMARY_BYTES if any(lists.values()) else room)
    page |= {name: [] for name in lists}
    room -= size(page)
    is_first = True
    for name, entries in lists.items():
        for entry in entries:
            fields = entry.model_dump(mode="json", exclude_none=True)
            if not whole_entries:
                fields = shrink(fields, _ENTRY_BYTES)
            elif is_first and size(fields) > room:
                fields = shrink(fields, _ENTRY_BYTES) | {"cut": "Read this item whole from items_path."}
            room -= size(fields) + len(", ")
            if room < 0:
                break
            page[name].append(fields)
            is_first = False
        if len(page[name]) < len(entries):
            omitted[name] = len(entries) - len(page[name])
    return page | {"omitted": omitted} if omitted else page


def _call(tool: str, arguments: dict[str, Any]) -> Payload | str:
    given = {key: value for key, value in arguments.items() if value is not None}
    if size(given) > _HINT_BYTES // 2:
        return f"Repeat this call with offset={given['offset']}."
    return {"tool": tool, "arguments": given}
