"""Something to translate, in the same terms whether it came as a benchmark record or a plain one."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from mtprobe.integrity.checker import Checker, checker_for
from mtprobe_validators import prompsit
from mtprobe_validators.context import Policy
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Dimension
from mtprobe_validators.formats import FORMATS
from mtprobe_validators.language.tags import checked_tag

_JSON_LIST = re.compile(r'\s*\[\s*["{\]]')


class Case(BaseModel):
    """A record. `official` is set for a benchmark record, and is what the official rules judge."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    item_id: str = ""
    source: str
    target_lang: str
    source_lang: str = "en"
    format: str | None = None
    syntax: str | None = None
    glossary: list[dict[str, Any]] = Field(default_factory=list)
    tm: list[dict[str, Any]] = Field(default_factory=list)
    do_not_translate: list[str] = Field(default_factory=list)
    reference: str | None = None
    # An output that came with the record, as a contrastive row's does.
    hypothesis: str | None = None
    # Tells apart the contrastive rows of one record.
    variant: int | None = None
    dimension: Dimension | None = None
    track: str | None = None
    categories: Annotated[list[str], Field(alias="category", default_factory=list)]
    official: prompsit.Record | None = None
    # Of the behaviour suite: what the record tests, and the other source of its minimal pair.
    behaviour: str | None = None
    twin: str | None = None

    @field_validator("glossary", "tm", "do_not_translate", "categories", mode="before")
    @classmethod
    def _from_cell(cls, value: object) -> object:
        """A spreadsheet cell holds a list as JSON, or with bars between its members."""
        if not isinstance(value, str):
            return value
        if _JSON_LIST.match(value):
            return json.loads(value)
        return [member.strip() for member in value.split("|") if member.strip()]

    @field_validator("dimension", mode="before")
    @classmethod
    def _in_capitals(cls, value: object) -> object:
        return value.strip().upper() if isinstance(value, str) else value

    @property
    def key(self) -> str:
        suffix = "" if self.variant is None else f":{self.variant}"
        return f"{self.item_id}:{self.target_lang}{suffix}"

    def scope(self) -> tuple[Dimension | None, str | None]:
        """Its dimension, and its track in D5 or its behaviour. They are inferred where unstated."""
        if self.behaviour:
            return None, self.behaviour
        if self.dimension == "D5" or (self.dimension is None and (self.glossary or self.tm)):
            inferred = "glossary" if not self.tm else "conflict" if self.glossary else "tm"
            return "D5", self.track or inferred
        if self.dimension is None and self.format:
            return "D4" if FORMATS[self.format].is_document else "D3", None
        return self.dimension, None

    def checker(self, dimensions: tuple[Dimension, ...] = (), policy: Policy = Policy.FINISHED) -> Checker:
        """The production rules, set up with this record's format and resources."""
        languages, terms = (self.target_lang, self.source_lang), tuple(self.do_not_translate)
        checker = checker_for(*languages, self.format, self.syntax, terms, dimensions, policy)
        return checker.with_terminology(self.glossary, self.tm)


_PLAIN_FIELDS = frozenset(field.alias or name for name, field in Case.model_fields.items()) - {"official"}


def read_case(record: Mapping[str, Any]) -> Case:
    """`record` checked, with its language tags and format in their usual spelling."""
    fields = {name: value for name, value in record.items() if name in _PLAIN_FIELDS and value is not None}
    try:
        if prompsit.dimension_of(record):
            fields = _from_benchmark(prompsit.read_record(record)) | fields
        case = Case.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from None
    case.target_lang = checked_tag(case.target_lang)
    case.source_lang = checked_tag(case.source_lang, "source_lang")
    if case.format or case.syntax:
        format = checker_for(case.target_lang, case.source_lang, case.format, case.syntax).format
        case.format = format.name if format else None
    return case


def _from_benchmark(official: prompsit.Record) -> dict[str, Any]:
    """What a benchmark record says, as the fields of a plain one."""
    fields: dict[str, Any] = {"official": official, "dimension": official.dimension}
    if isinstance(official, prompsit.InlineRecord):
        fields |= {"do_not_translate": official.protected_terms(), "category": official.asset_class_tags}
    elif isinstance(official, prompsit.LocaleRecord):
        fields["category"] = official.entities[0].kind
    elif isinstance(official, prompsit.ResourceRecord):
        fields["category"] = official.format
    elif isinstance(official, prompsit.DocumentRecord):
        fields["format"] = "html"
    elif isinstance(official, prompsit.TermRecord):
        fields["track"] = official.track
        fields["tm"] = [line.model_dump(exclude_none=True) for line in official.resources.tm]
        fields["glossary"] = [
            {"source": line.term, "target": line.required}
            | ({"forbidden": list(line.forbidden)} if line.forbidden else {})
            for line in official.resources.glossary
        ]
    return fields
