"""One segment or file before a judge: the questions that it raises, and the findings from the answers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mtprobe.meaning.checked import Checked
from mtprobe.meaning.judge import Judge, Question, Verdicts
from mtprobe.meaning.subjects import Subject
from mtprobe_validators.findings import Finding
from mtprobe_validators.meaning.doubts import Doubt
from mtprobe_validators.meaning.rules import CONTRADICTION, UNRELATED

_PLURAL_FORM = re.compile(r"\[(?:zero|one|two|few|many|other)\]$")


class Hearing:
    def __init__(self, subject: Subject, judge: Judge) -> None:
        self._subject, self._judge = subject, judge
        context = subject.context
        languages = context.target_lang, context.source_lang
        self.unknown_languages = [each for each in languages if not judge.knows(each)]
        self._entries = list(subject.entries())
        self._readings = [
            {}
            if self.unknown_languages or entry.is_rejected
            else judge.readings(*entry.passage[:2], replace(context, syntax=entry.passage.syntax))
            for entry in self._entries
        ]
        self._asked = [at for at, entry in enumerate(self._entries) if entry.is_wanted and self._readings[at]]
        self.questions = [question for at in self._asked for question in self._readings[at]]
        # By entry: the entry whose source it fits better, and how surely. None until that has been sought.
        self._misplaced: dict[int, tuple[int, float]] | None = None

    def seek_misplaced(self, verdicts: Verdicts) -> None:
        """Only once all is judged: until then a value's right place may not have been read."""
        keyed = [at for at, entry in enumerate(self._entries) if entry.passage.key and self._readings[at]]
        found = {}
        if len(keyed) > 1 and all(question in verdicts for question in self.questions):
            wanted = [place for place, at in enumerate(keyed) if self._entries[at].is_wanted]
            found = self._judge.misplaced([self._first(at) for at in keyed], wanted)
        self._misplaced = {keyed[one]: (keyed[other], sureness) for one, (other, sureness) in found.items()}

    def conclude(self, verdicts: Verdicts) -> Checked:
        checked = Checked(list(self._subject.findings))
        doubts: dict[object, Finding] = {}
        for at, entry in enumerate(self._entries):
            if not entry.is_wanted:
                continue
            if entry.is_rejected:
                checked.rejected += 1
            elif self.unknown_languages:
                checked.unknown += 1
            elif self._misplaced is None or any(each not in verdicts for each in self._readings[at]):
                checked.pending += 1
            else:
                checked.judged += 1
                # The forms of a plural, and the cases of an ICU message, share words and so their faults.
                message = _PLURAL_FORM.sub("", entry.passage.key or str(at))
                for each in self._findings(at, verdicts):
                    doubts.setdefault((message, each.message), self._subject.placed(each, entry.passage))
        checked.findings += doubts.values()
        return checked

    def _findings(self, at: int, verdicts: Verdicts) -> Iterator[Finding]:
        if self._misplaced and at in self._misplaced:
            other, confidence = self._misplaced[at]
            question = self._first(at)
            is_sure = any(each.is_sure for each in verdicts[question])
            doubt = Doubt(UNRELATED.code, 0, len(question.hypothesis), confidence, is_sure)
            yield doubt.finding(*self._readings[at][question], self._entries[other].passage.key)
            return
        for question, texts in self._readings[at].items():
            for doubt in verdicts[question]:
                is_known = self._entries[at].has_wrong_number and doubt.code == CONTRADICTION.code
                if doubt.reason or not is_known:
                    yield doubt.finding(*texts)

    def _first(self, at: int) -> Question:
        return next(iter(self._readings[at]))
