"""An absent key and an extra one that are the same key, moved or respelled, are one defect."""

from collections.abc import Iterator

from mtprobe_validators.formats.catalog import Catalog, Entry, KeyPath
from mtprobe_validators.formats.rules import KEY_CHANGED
from mtprobe_validators.resources.alignment import Alignment, report_type

# How many of a key's last names are compared, so that a sentence used as a key stays cheap.
_NAMES_COMPARED = 8


def report_changed_keys(source: Catalog, target: Catalog, alignment: Alignment) -> None:
    """What is explained here leaves the alignment."""
    if alignment.extra:
        _report_moved(source, target, alignment)
        _report_renamed(source, target, alignment)


def _report_moved(source: Catalog, target: Catalog, alignment: Alignment) -> None:
    """Keys that made the same move, as when a block loses its indentation, are reported together."""
    strays: dict[tuple[str, ...], tuple[Entry, KeyPath]] = {}
    for theirs, root in _values_under(target, alignment.extra):
        for ending in _endings(theirs):
            strays.setdefault(ending, (theirs, root))
    moves: dict[object, list[tuple[Entry, Entry]]] = {}
    explained: set[KeyPath] = set()
    for ours, root in _values_under(source, alignment.absent + alignment.blank):
        ending = next((ending for ending in _endings(ours) if ending in strays), ())
        if ending and len(strays[ending][0].path) != len(ours.path):
            theirs, stray_root = strays[ending]
            route = tuple(tuple(entry.key.split(".")[: -len(ending)]) for entry in (ours, theirs))
            moves.setdefault(route, []).append((ours, theirs))
            explained |= {root, stray_root}
    for (ours, theirs), *others in moves.values():
        subject = f"This key and {len(others)} more are" if others else "This key is"
        message = f"{subject} nested otherwise than in the source, where the program looks for it."
        target.report(
            KEY_CHANGED, message, theirs.start, theirs.end, ours.key, expected=ours.key, found=theirs.key
        )
    for entries in (alignment.absent, alignment.blank, alignment.extra):
        entries[:] = [entry for entry in entries if entry.path not in explained]


def _values_under(catalog: Catalog, roots: list[Entry]) -> Iterator[tuple[Entry, KeyPath]]:
    wanted = {entry.path for entry in roots}
    for path, entry in catalog.entries.items():
        parents = (path[:length] for length in range(1, len(path) + 1))
        root = next((parent for parent in parents if parent in wanted), None)
        if root and entry.kind not in ("group", "list"):
            yield entry, root


def _endings(entry: Entry) -> list[tuple[str, ...]]:
    """The longest first."""
    names = entry.key.split(".")[-_NAMES_COMPARED:]
    return [tuple(names[start:]) for start in range(len(names))]


def _report_renamed(source: Catalog, target: Catalog, alignment: Alignment) -> None:
    """Keys that stand in the same place, or read the same."""
    absent, extra = alignment.absent, alignment.extra
    places, source_places = _places(target, source, extra), _places(source, target, absent)
    by_place = {places[entry.path]: entry for entry in extra}
    by_key = {entry.key: entry for entry in extra}
    unclaimed = {entry.path: entry for entry in extra}
    alignment.absent = []
    for ours in absent:
        theirs = by_key.get(ours.key) or by_place.get(source_places[ours.path])
        if theirs is None or unclaimed.pop(theirs.path, None) is None:
            alignment.absent.append(ours)
        elif theirs.key == ours.key:
            report_type(target, ours, theirs)
        else:
            target.report(
                KEY_CHANGED,
                "This key stands where the source has another. Keys are never translated.",
                theirs.start,
                theirs.end,
                ours.key,
                expected=ours.key,
                found=theirs.key,
                fix=source.text[ours.start : ours.end] if _differ_in_name_only(ours, theirs) else None,
            )
    alignment.extra = list(unclaimed.values())


def _differ_in_name_only(ours: Entry, theirs: Entry) -> bool:
    """A key without a value may be a stray line of text, which renaming would delete."""
    if ours.is_plural or theirs.is_plural or ours.original:
        return False
    shapes = {
        (entry.kind, entry.key.count("."), any(form.text for form in entry.forms)) for entry in (ours, theirs)
    }
    return len(shapes) == 1


def _places(catalog: Catalog, other: Catalog, unmatched: list[Entry]) -> dict[KeyPath, object]:
    """Where each unmatched key stands: its parent, the last shared key before it, and how far past that."""
    wanted = {entry.path for entry in unmatched}
    places: dict[KeyPath, object] = {}
    latest: dict[KeyPath, tuple[KeyPath, int]] = {}
    for path in catalog.entries:
        shared, distance = latest.get(path[:-1], ((), 0))
        if path in other.entries:
            latest[path[:-1]] = path, 0
        elif path in wanted:
            latest[path[:-1]] = shared, distance + 1
            places[path] = path[:-1], shared, distance
    return places
