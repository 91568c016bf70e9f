"""D5's gates: the slot holds the term that the glossary or the memory asks for."""

import re
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from mtprobe_validators.findings import in_hypothesis
from mtprobe_validators.prompsit.slots import NO_SLOT, Slot, find_slot
from mtprobe_validators.prompsit.verdict import Fault, Record, Verdict, quoted

_TRACKS = {"glossary": "glossary", "tm_exact": "tm", "tm_fuzzy": "quality", "conflict": "conflict"}
_LAST_RESORT_CLASSES = {"tm_exact": "approved_tm_ignored", "tm_fuzzy": "fuzzy_discernment"}
_WITHHELD = Fault("The right term is withheld from this test input, so the slot cannot be confirmed.")


class GlossaryLine(BaseModel):
    term: str
    required: str
    forbidden: tuple[str, ...] = ()


class MemoryLine(BaseModel):
    source: str
    target: str
    match_pct: int | None = None


class Resources(BaseModel):
    glossary: tuple[GlossaryLine, ...] = ()
    tm: tuple[MemoryLine, ...] = ()


class TermRecord(Record):
    dimension = "D5"

    kind: Literal["glossary", "tm_exact", "tm_fuzzy", "conflict"]
    en_term: str
    ref_term: str | None = None
    other_term: str | None = None
    stale_term: str | None = None
    forbidden_terms: tuple[str, ...] = ()
    repeated: bool = False
    resources: Resources = Resources()

    @property
    def track(self) -> str:
        return _TRACKS[self.kind]

    def _judge(self, hypothesis: str) -> Verdict:
        slot, term = find_slot(hypothesis), self._required_term()
        parts = [part.strip() for part in slot.text.split("|")] if slot else []
        faults: dict[str, Fault | None] = (
            self._slot_faults(slot, parts, term)
            if slot
            else {
                "term_present": NO_SLOT,
                "term_count": NO_SLOT,
                "term_consistent": None,
                "term_correct": NO_SLOT,
            }
        )
        faults["forbidden_absent"] = self._forbidden(hypothesis)
        is_unknown = term is None and faults["term_correct"] is None
        if is_unknown:
            del faults["term_correct"]
        verdict = self.verdict(faults, self._failure_class(faults, parts), self.track)
        if not is_unknown:
            return verdict
        warning = _WITHHELD.finding(self.dimension, "term_correct", "warning")
        return replace(
            verdict, passed=False, findings=[*verdict.findings, warning], unjudged=["term_correct"]
        )

    def _required_term(self) -> str | None:
        """Test inputs withhold `ref_term`, but all except fuzzy records show it in their resources."""
        if self.ref_term is not None:
            return self.ref_term
        if self.kind == "tm_exact":
            slots = (find_slot(line.target) for line in self.resources.tm if line.source == self.source)
            return next((slot.text.strip() for slot in slots if slot), None)
        return next((line.required for line in self.resources.glossary if line.term == self.en_term), None)

    def _slot_faults(self, slot: Slot, parts: list[str], term: str | None) -> dict[str, Fault | None]:
        count = 2 if self.repeated else 1
        if term is None:
            right, is_correct = None, not {"", self.en_term, self.stale_term, self.other_term} & set(parts)
        else:
            right, is_correct = " | ".join([term] * count), set(parts) == {term}
        held = {
            "term_present": all(parts),
            "term_count": len(parts) == count,
            "term_consistent": len(set(parts)) == 1,
            "term_correct": is_correct,
        }
        if all(held.values()):
            return dict.fromkeys(held)
        wanted = f"exactly {quoted(right)}" if right else f"the translation of {quoted(self.en_term)}"
        message = f"The slot holds {quoted(slot.text.strip())}; it must hold {wanted}."
        fault = Fault(message, slot.span, expected=right, found=slot.text, fix=right)
        return {gate: None if holds else fault for gate, holds in held.items()}

    def _forbidden(self, hypothesis: str) -> Fault | None:
        for term in self.forbidden_terms:
            if (
                term
                and term in hypothesis
                and (use := re.search(rf"(?<!\w){re.escape(term)}(?!\w)", hypothesis))
            ):
                return Fault(f"The glossary forbids {quoted(term)}.", in_hypothesis(*use.span()), found=term)
        return None

    def _failure_class(self, faults: dict[str, Fault | None], parts: list[str]) -> str:
        if faults["term_present"] or faults["term_count"]:
            return "required_term_missing"
        if faults["term_consistent"]:
            return "inconsistent_term"
        if faults["forbidden_absent"]:
            return "forbidden_term_used"
        if parts[0] == self.en_term:
            return "required_term_missing"
        if parts[0] == self.stale_term:
            return "conflict_mishandled" if self.kind == "conflict" else "fuzzy_discernment"
        return _LAST_RESORT_CLASSES.get(self.kind, "forbidden_term_used")
