"""Plain records, a translator that is right about them, and a look-up for a run's groups."""

import json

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


def judge(chat):
    """An LLM judge of meaning, for `LLMServer`. It doubts the word "nie" wherever a translation has it."""
    problem = {"kind": "addition", "quote": "nie", "reason": "Not in the source.", "confidence": 0.9}
    verdicts = [
        {
            "id": row["id"],
            "problems": [problem | {"belongs_to": None}] * ("nie" in row["translation"].split()),
        }
        for row in json.loads(chat.text)
    ]
    return json.dumps({"verdicts": verdicts})
