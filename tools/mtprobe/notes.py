"""Remarks that code deep inside a tool wants its caller to read, such as an encoding that was assumed."""

from contextvars import ContextVar

# Those of the call in progress. `definition.tool` opens the list, and adds it to the result's `notes`.
pending_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def note(remark: str) -> None:
    notes = pending_notes.get()
    if notes is not None and remark not in notes:
        notes.append(remark)
