"""Small contrastive test sets in each published shape, and a scorer that needs no model."""

import json

PAIRS = [
    {
        "source": "The cat sleeps.",
        "correct": "Die Katze schläft.",
        "incorrect": ["Die Katze schlafen.", "Der Katze schläft."],
    },
    {"source": "The cat sleeps.", "correct": "Die Katze schläft.", "incorrect": ["Die Katze schläft nicht."]},
    {"source": "No.", "correct": "Nein.", "incorrect": ["Ja."]},
    {
        "source": "We have no time for a second test, so please read the first results with care.",
        "correct": "Wir haben keine Zeit für einen zweiten Test, also lies die Ergebnisse genau.",
        "incorrect": [
            "Wir haben keine Zeit für einen zweiten Test.",
            "Wir haben Zeit für einen zweiten Test.",
        ],
    },
]


def numbered_pairs(count):
    return [
        {"source": f"Room {n}.", "correct": f"Raum {n}.", "incorrect": [f"Raum {n}{n}."]}
        for n in range(count)
    ]


def write_aligned(folder, rows, languages=("en", "de")):
    """DistilLingEval's shape, from (source, correct, incorrect) rows."""
    folder.mkdir(parents=True)
    names = (f"src.{languages[0]}", f"tgt.correct.{languages[1]}", f"tgt.incorrect.{languages[1]}")
    for name, lines in zip(names, zip(*rows, strict=True), strict=True):
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return folder


def write_jsonl(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


class Brevity:
    """Prefers the shorter translation, and remembers what it was asked."""

    cache_key = "1"

    def __init__(self):
        self.asked = []

    def score(self, sources, targets):
        self.asked += zip(sources, targets, strict=True)
        return [-len(target) for target in targets]
