"""Project Fluent. Each variant of a message becomes a whole sentence."""

import re
from collections.abc import Iterator
from typing import Any

from fluent.syntax import FluentParser, ast

from mtprobe_validators.errors import InputError
from mtprobe_validators.formats.catalog import Catalog, Entry, Form
from mtprobe_validators.formats.rules import ENTRY_INVALID, FILE_UNPARSABLE
from mtprobe_validators.language.plurals import CATEGORIES, counts_for
from mtprobe_validators.limits import NESTING

_MOST_VARIANTS = 200
_PLATFORMS = ("windows", "macos", "linux", "android", "ios", "other")
_FUNCTIONS = ("NUMBER", "DATETIME")


def read(catalog: Catalog) -> None:
    try:
        # The mark becomes a blank line, which keeps the offsets.
        body = FluentParser().parse(re.sub("^\ufeff", "\n", catalog.text)).body
    except RecursionError:
        raise InputError(NESTING.refusal("The Fluent file")) from None
    own_terms = {f"-{node.id.name}" for node in body if isinstance(node, ast.Term)}
    for node in body:
        if isinstance(node, ast.Junk):
            _report_junk(catalog, node)
        elif isinstance(node, ast.Message | ast.Term):
            _read_message(catalog, node, own_terms)


def _report_junk(catalog: Catalog, junk: Any) -> None:
    """The runtime skips what it cannot parse and carries on, so the rest is still checked."""
    name = re.match(r"(-?[a-zA-Z][\w-]*) *[=:＝：]", junk.content)
    note = junk.annotations[0]
    start = min(note.span.start, junk.span.start + len(junk.content.rstrip()))
    message = f"Fluent skips this entry: {note.message}."
    catalog.report(
        FILE_UNPARSABLE, message, start, min(start + 1, len(catalog.text)), name[1] if name else None
    )
    if name:
        catalog.entries[name[1],] = Entry((name[1],), start, start, kind="reported", optional=True)


def _read_message(catalog: Catalog, node: Any, own_terms: set[str]) -> None:
    is_term = isinstance(node, ast.Term)
    name = f"-{node.id.name}" if is_term else node.id.name
    # A term's attributes are grammar notes, private to each language.
    parts = [("", node), *((part.id.name, part) for part in ([] if is_term else node.attributes))]
    group = Entry((name,), node.id.span.start, node.id.span.end, kind="group")
    has_text = node.value is not None or any(part.id.name != "style" for part in node.attributes)
    group.optional = not has_text or (is_term and catalog.source is not None)
    catalog.entries.setdefault(group.path, group)
    for attribute, part in parts:
        if part.value is None:
            continue
        span = part.id.span
        entry = Entry((name, attribute), span.start, span.end, syntax="fluent", whole_counts_only=True)
        entry.label = f"{name}.{attribute}" if attribute else name
        entry.comment = " ".join(node.comment.content.split()) if node.comment else None
        if attribute == "style":
            entry.kind, entry.optional = "setting", True
        else:
            entry.forms = _Message(catalog, entry, own_terms).forms(part.value)
            entry.kind = "text" if entry.forms else "reported"
        catalog.add(entry)


class _Message:
    def __init__(self, catalog: Catalog, entry: Entry, own_terms: set[str]) -> None:
        self.catalog = catalog
        self.key = entry.key
        self.counterpart = catalog.counterpart(entry.path)
        self.own_terms = own_terms

    def forms(self, pattern: Any) -> list[Form]:
        forms: list[Form] = []
        for number, (select, path) in enumerate(self.selects(pattern, ())):
            self.check_selector(select.selector)
            if not self.has_sound_keys(select):
                return []
            for variant in select.variants[: max(0, _MOST_VARIANTS - len(forms))]:
                span = variant.value.span
                form = Form(self.text(pattern, (*path, variant)), span.start, span.end, variant=str(number))
                self.classify(form, select, variant)
                forms.append(form)
        return forms or [Form(self.text(pattern, ()), pattern.span.start, pattern.span.end)]

    def selects(self, pattern: Any, path: tuple[Any, ...]) -> Iterator[tuple[Any, tuple[Any, ...]]]:
        """Each select expression, with the variants that lead to it."""
        for element in pattern.elements:
            expression = _unwrapped(element)
            if isinstance(expression, ast.SelectExpression):
                yield expression, path
                for variant in expression.variants:
                    yield from self.selects(variant.value, (*path, variant))

    def classify(self, form: Form, select: Any, variant: Any) -> None:
        """Say which counts reach a variant. The default one also takes the categories that have none."""
        names = [getattr(other.key, "name", None) for other in select.variants]
        if not set(names) <= {*CATEGORIES, None} or isinstance(select.selector, ast.TermReference):
            form.variant += f":{getattr(variant.key, 'name', '')}"
            return
        ordinal = "ordinal" in self.spelling(select.selector)
        exact = [
            float(other.key.value) for other in select.variants if isinstance(other.key, ast.NumberLiteral)
        ]
        own = getattr(variant.key, "name", None)
        taken = [name for name in CATEGORIES if name == own or (variant.default and name not in names)]
        counts = [count for name in taken for count in counts_for(self.catalog.lang, name, ordinal=ordinal)]
        form.category = "other" if variant.default else own or f"={variant.key.value}"
        form.counts = tuple(count for count in counts if count not in exact)
        if own is None:
            form.counts += (float(variant.key.value),)
        elif variant.default and "one" in names and not ordinal:
            form.stands_for = tuple(taken)

    def check_selector(self, selector: Any) -> None:
        for name in re.findall(r"\$[\w-]+", self.spelling(selector)):
            is_known = self.catalog.mark((self.key, name))
            if not is_known and self.counterpart and not self.key.startswith("-"):
                message = f"The source has no variable {name}, so the default variant is always shown."
                span = selector.span
                self.catalog.report(ENTRY_INVALID, message, span.start, span.end, self.key, found=name)

    def has_sound_keys(self, select: Any) -> bool:
        """A variant is found by what the program passes, so its key cannot be translated."""
        selector = (self.key, "plural selector", self.spelling(select.selector))
        keys = [variant.key for variant in select.variants if isinstance(variant.key, ast.Identifier)]
        key: Any = next((key for key in keys if key.name not in CATEGORIES), None)
        if key is None:
            # `other` alone may as well be a gender's default.
            if len(select.variants) > 1:
                self.catalog.mark(selector)
            return True
        if self.catalog.source_has(selector):
            fault = "is no plural category"
        elif self.spelling(select.selector) == "PLATFORM()":
            key, fault = next((key for key in keys if key.name not in _PLATFORMS), None), "is no platform"
            if key is None:
                return True
        elif key := self.replaced_key(select):
            fault = "is not among the source's keys"
        else:
            return True
        message = f"{key.name!r} {fault}, so this variant is never chosen."
        self.catalog.report(ENTRY_INVALID, message, key.span.start, key.span.end, self.key, found=key.name)
        return False

    def replaced_key(self, select: Any) -> Any:
        """A new key where one of the source's is gone. Terms and platforms have keys that it never shows."""
        is_private = self.key.startswith("-") or not isinstance(select.selector, ast.VariableReference)
        if is_private or self.counterpart is None:
            return None
        expected = {form.variant.partition(":")[2] for form in self.counterpart.forms} - {"", "other"}
        named = [variant for variant in select.variants if isinstance(variant.key, ast.Identifier)]
        if expected <= {variant.key.name for variant in named}:
            return None
        keys = (variant.key for variant in named if not variant.default)
        return next((key for key in keys if key.name not in {*expected, *CATEGORIES}), None)

    def check_function(self, call: Any) -> None:
        name, span = call.id.name, call.id.span
        is_new = ("function", name) not in self.catalog.marks and name not in _FUNCTIONS
        if not self.catalog.mark(("function", name)) and is_new and self.counterpart:
            message = f"The source has no function {name}. Its name is never translated."
            self.catalog.report(ENTRY_INVALID, message, span.start, span.end, self.key, found=name)

    def text(self, pattern: Any, chosen: tuple[Any, ...]) -> str:
        return "".join(self.element(_unwrapped(element), chosen) for element in pattern.elements)

    def element(self, node: Any, chosen: tuple[Any, ...]) -> str:
        if isinstance(node, ast.TextElement):
            return str(node.value)
        if isinstance(node, ast.SelectExpression):
            picked = [variant for variant in node.variants if any(variant is other for other in chosen)]
            return self.text(
                (picked or [variant for variant in node.variants if variant.default])[0].value, chosen
            )
        if isinstance(node, ast.Literal):
            return re.sub("[{}]", "", str(node.parse()["value"]))
        if isinstance(node, ast.FunctionReference) and node.arguments.positional:
            self.check_function(node)
            # Each language chooses its own formatting options.
            return self.element(node.arguments.positional[0], chosen)
        if isinstance(node, ast.VariableReference):
            return self.variable(f"${node.id.name}")
        if isinstance(node, ast.TermReference):
            return self.term(f"-{node.id.name}")
        return f"{{ {self.spelling(node)} }}"

    def variable(self, name: str) -> str:
        self.catalog.mark((self.key, name))
        shown_in_source = self.catalog.mark((self.key, name, "shown"))
        # A translation may show a number that the source only selects by.
        return "…" if self.catalog.source_has((self.key, name)) and not shown_in_source else f"{{ {name} }}"

    def term(self, name: str) -> str:
        """A language may define terms of its own; they read as text."""
        source = self.catalog.source
        return "…" if source and name in self.own_terms and (name,) not in source.entries else f"{{ {name} }}"

    def spelling(self, node: Any) -> str:
        return self.catalog.text[node.span.start : node.span.end]


def _unwrapped(element: Any) -> Any:
    while isinstance(element, ast.Placeable):
        element = element.expression
    return element
