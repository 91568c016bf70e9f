"""Plain records, a translator that is right about them, and a look-up for a run's groups."""

from tests.support.benchmark_records import write_records

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def plain_records(count, **fields):
    names = [f"{first}{second}" for first in _LETTERS for second in _LETTERS][:count]
    return [{"item_id": name, "source": f"Open {{{name}}}", "target_lang": "de"} | fields for name in names]


def plain_dataset(folder, count=6):
    return write_records(folder / "plain.jsonl", plain_records(count))


def in_german(text):
    return f"{text[text.rindex('{') : text.rindex('}') + 1]} öffnen"


def answers(records):
    return [
        {"item_id": r["item_id"], "target_lang": "de", "hypothesis": in_german(r["source"])} for r in records
    ]


def group(run, name, track=None):
    (found,) = (g for g in run.groups if g.name == name and track in (None, g.track))
    return found


def figures(run, name, track=None):
    found = group(run, name, track)
    return found.passed, found.total, found.errors
