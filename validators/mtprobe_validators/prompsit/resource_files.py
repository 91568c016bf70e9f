"""D3's gates: a flat resource file keeps its keys and protected values, and the rest is translated."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from mtprobe_validators.errors import InputError
from mtprobe_validators.language.tags import normalize_tag
from mtprobe_validators.prompsit.parsing import Format, ResourceFile, UnparsableError, parse_resources
from mtprobe_validators.prompsit.verdict import Fault, Record, Verdict, quoted

# In order of precedence.
_CLASS_OF_GATE = {
    "parser_valid": "parser_break",
    "schema_match": "schema_changed",
    "key_path_match": "key_path_translated",
    "value_translated": "value_untranslated",
    "nonvalue_literal_preserved": "nonvalue_modified_literal",
    "nonvalue_marked_preserved": "nonvalue_modified_marked",
}


class ResourceRecord(Record):
    dimension = "D3"

    format: Format
    src_keyvals: dict[str, object]
    translatable_keys: list[str]
    nontrans_keys: list[str]
    nontrans_tier: Literal["literal", "marked"]

    def _judge(self, hypothesis: str) -> Verdict:
        try:
            file = parse_resources(hypothesis, self.format)
        except UnparsableError as error:
            return self.verdict(dict.fromkeys(_CLASS_OF_GATE, error.fault), "parser_break")
        keys, changed, left = self._keys(file), self._changed_protected(file), self._left_in_english(file)
        is_literal = self.nontrans_tier == "literal"
        faults = {
            "parser_valid": None,
            "schema_match": self._schema(file)
            or (keys if len(file.values) != len(self.src_keyvals) else None),
            "key_path_match": keys,
            "value_translated": self._untranslated(left),
            "nonvalue_literal_preserved": (changed if is_literal else None) or self._markers(file),
            "nonvalue_marked_preserved": changed if not is_literal and self.format == "xml" else None,
        }
        verdict = self.verdict(
            faults, next((_CLASS_OF_GATE[g] for g, fault in faults.items() if fault), None)
        )
        return self._in_doubt(verdict, left[0]) if left and self.reference is None else verdict

    def _schema(self, file: ResourceFile) -> Fault | None:
        if file.oddity:
            return Fault(file.oddity)
        key = next((key for key, value in file.values.items() if not isinstance(value, str)), None)
        return None if key is None else Fault(f"The value of {quoted(key)} is not a string.", key=key)

    def _keys(self, file: ResourceFile) -> Fault | None:
        if file.values.keys() == self.src_keyvals.keys():
            return None
        missing, added = (
            self.src_keyvals.keys() - file.values.keys(),
            file.values.keys() - self.src_keyvals.keys(),
        )
        return Fault(
            f"The keys differ from the source's: missing {_listed(missing)}; added {_listed(added)}.",
            key=min(missing or added),
        )

    def _left_in_english(self, file: ResourceFile) -> list[str]:
        """The translatable keys that are empty or as in the source. An absent key is another gate's."""
        present = ((key, file.values[key]) for key in self.translatable_keys if key in file.values)
        return [key for key, value in present if not value or value == self.src_keyvals.get(key)]

    def _untranslated(self, left: list[str]) -> Fault | None:
        if not left or self.reference is None:
            return None
        try:
            translated = parse_resources(self.reference, self.format).values
        except UnparsableError as error:
            raise InputError(f"This record's reference does not parse: {error}.") from None
        for key in left:
            if key in translated and translated[key] != self.src_keyvals.get(key):
                return Fault(f"The value of {quoted(key)} is empty or still in English.", key=key)
        return None

    def _changed_protected(self, file: ResourceFile) -> Fault | None:
        for key in self.nontrans_keys:
            if key in file.values and file.values[key] != self.src_keyvals.get(key):
                expected, found = str(self.src_keyvals.get(key)), str(file.values[key])
                message = f"The value of {quoted(key)} must stay {quoted(expected)}."
                return Fault(message, expected=expected, found=found, key=key)
        return None

    def _markers(self, file: ResourceFile) -> Fault | None:
        if self.format == "xml" and file.marked != set(self.nontrans_keys):
            return Fault(f'translatable="false" belongs on exactly {_listed(self.nontrans_keys)}.')
        locale = normalize_tag(self.target_lang).replace("-", "_")
        if self.format == "arb" and file.locale != locale:
            return Fault(f"@@locale must be {locale}.", expected=locale, key="@@locale")
        return None

    def _in_doubt(self, verdict: Verdict, key: str) -> Verdict:
        """Without a reference the official scorer lets the gate pass; the benchmark's own run may not."""
        message = (
            f"{quoted(key)} is empty or still in English. Only the withheld reference says if it may be."
        )
        warning = Fault(message, key=key).finding(self.dimension, "value_translated", "warning")
        return replace(verdict, findings=[*verdict.findings, warning], unjudged=["value_translated"])


def _listed(keys: Iterable[str]) -> str:
    return ", ".join(map(quoted, sorted(keys)[:5])) or "none"
