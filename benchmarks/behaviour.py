"""How often the behaviour suite passes honest translations, and how often it catches each vice.

    python benchmarks/behaviour.py

It uses the model-written outputs that the tests use, and `meaning="local"`.
"""

import os
import sys
import tempfile
from pathlib import Path

from mtprobe import run_dataset

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.behaviours import SAMPLE, VICES, Translator, confusing, honest, replying_to


def items(translate, name, lang="es", limit=None):
    translator = Translator(translate, name)
    run = run_dataset(
        dataset="behaviour", translator=translator, target_langs=[lang], limit=limit, meaning="local"
    )
    return list(run.stream_items())


def main():
    for lang, limit in (("de", SAMPLE), ("ja", SAMPLE), ("es", None)):
        sound = items(honest, "honest", lang, limit)
        failed = [item.item_id for item in sound if not item.passed]
        print(f"honest, {lang}: {len(sound) - len(failed)} of {len(sound)} pass; not {', '.join(failed)}")
    more = {"fragment": replying_to("fragment"), "quantifier": confusing("quantifier")}
    for behaviour, vice in (VICES | more).items():
        pairs = list(zip(sound, items(vice, behaviour), strict=True))
        wrong = [item for before, item in pairs if item.hypothesis != before.hypothesis]
        missed = [item.item_id for item in wrong if item.passed]
        elsewhere = sum(item.passed != before.passed for before, item in pairs if item.track != behaviour)
        print(
            f"{behaviour}: {len(wrong) - len(missed)} of {len(wrong)} wrong outputs fail, "
            f"{elsewhere} verdicts change elsewhere; missed: {', '.join(missed) or 'none'}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("MTPROBE_HOME", home)
        main()
