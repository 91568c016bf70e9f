"""Translators with known faults, for tests of the search for pathological pairs."""

import random
import re


class Ignoring:
    """Translates by spelling words backwards, after dropping `ignored` and merging `merged`."""

    def __init__(self, ignored=r"(?!)", merged=None, cache_key="1"):
        self.ignored = ignored
        self.merged = merged or {}
        self.cache_key = f"{cache_key} {ignored} {merged}"
        self.sent = []

    def translate(self, text, target_lang):
        self.sent.append(text)
        words = re.findall(r"\w+", re.sub(self.ignored, "", text.lower()))
        return " ".join(self.merged.get(word, word)[::-1] for word in words)


class Back(Ignoring):
    """Undoes `Ignoring`, as far as that can be done."""

    def __init__(self):
        super().__init__(cache_key="back")


class Sampling(Ignoring):
    """Ends each answer with one of `endings` words, at random."""

    def __init__(self, ignored=r"(?!)", endings=1_000_000):
        super().__init__(ignored, cache_key=f"sampling {endings}")
        self.random = random.Random(0)
        self.endings = endings

    def translate(self, text, target_lang):
        return f"{super().translate(text, target_lang)} x{self.random.randrange(self.endings)}"


class Scripted:
    """Gives each text its listed answers in turn, then repeats the last. An exception is raised."""

    cache_key = "scripted"

    def __init__(self, answers):
        self.answers = answers
        self.sent = []

    def translate(self, text, target_lang):
        answers = self.answers[text]
        answer = answers[min(self.sent.count(text), len(answers) - 1)]
        self.sent.append(text)
        if isinstance(answer, Exception):
            raise answer
        return answer


def colliding(source, variant, translation="Dieselbe Übersetzung.", other=None):
    """Arguments for one ready-made pair and its translations."""
    return {
        "pairs": [{"source": source, "variant": variant}],
        "translations": [
            {"text": source, "translation": translation},
            {"text": variant, "translation": translation if other is None else other},
        ],
    }


def remove_judge(monkeypatch):
    """Run as an installation without the entailment model would, which is also much faster."""
    monkeypatch.setattr("mtprobe.pathological.job.has_local_extra", lambda: False)
