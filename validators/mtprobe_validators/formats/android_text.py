"""The text of one Android string, after aapt2 has handled its quotes, escapes and white space."""

import re
from functools import partial
from itertools import pairwise

from mtprobe_validators.findings import Severity
from mtprobe_validators.formats.catalog import Catalog, Form
from mtprobe_validators.formats.escapes import join_surrogates
from mtprobe_validators.formats.rules import BAD_ESCAPE
from mtprobe_validators.formats.xml_syntax import Element

_TOKEN = re.compile(r"""\\u[0-9a-fA-F]{4}|\\.?|["']|[ \t\r\n]+|[^\\"' \t\r\n]+""", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t"}
# Finds a fault again in the file's own spelling; the group is the culprit.
_SPELLINGS = {
    # A doubled backslash, or a space after one, is a failed attempt at the escape.
    "'": r"""((?:\\[\\ ])?(?:'|&apos;|&#0*39;|&#x0*27;))""",
    '"': r"""("|&quot;|&#0*34;|&#x0*22;)""",
    "\\u": r"(\\u(?![0-9a-fA-F]{4}))",
}
_HARMLESS = r"""<!\[CDATA\[|<!--.*?-->|</?[a-zA-Z][^<>]*>|\\(?:&\w+;|.)"""
_QUOTED = r"""|"(?:\\.|[^"\\])*+\""""


def read_value(catalog: Catalog, element: Element, key: str) -> Form:
    decoder = _Decoder()
    text = join_surrogates(decoder.content(element).strip(_Decoder.SOFT_SPACE)).replace(
        _Decoder.SOFT_SPACE, " "
    )
    form = Form(text, element.inner_start, element.inner_end)
    form.has_elements, form.verbatim = decoder.has_elements, tuple(decoder.verbatim)
    if decoder.bare_apostrophe:
        _report(catalog, form, key, "'", "An apostrophe needs a backslash, or the build fails.", "\\'")
    if decoder.bad_unicode:
        _report(catalog, form, key, "\\u", "\\u needs four hexadecimal digits, or the build fails.", None)
    if decoder.loses_quotes() and not catalog.mark(("bare quotes", key)):
        message = 'Android drops a double quote that has no backslash. Write \\" or use typographic quotes.'
        _report(catalog, form, key, '"', message, None, catalog.lapse)
    raw = catalog.text[form.start : form.end].lstrip()
    if (
        re.match(r"@\w+/|\?\s*\S|@\S+$", raw)
        and not form.has_elements
        and not catalog.mark(("bare sigil", key))
    ):
        message = f"A leading {raw[0]} makes this a reference to another resource. Put a backslash before it."
        start = form.end - len(raw)
        catalog.report(BAD_ESCAPE, message, start, start + 1, key, fix=f"\\{raw[0]}")
    return form


def _report(
    catalog: Catalog,
    form: Form,
    key: str,
    fault: str,
    message: str,
    fix: str | None,
    severity: Severity = "error",
) -> None:
    pattern = re.compile(f"{_SPELLINGS[fault]}|{_HARMLESS}{_QUOTED if fix else ''}", re.DOTALL)
    # Only a dropped quotation mark lets the build go on.
    report = partial(catalog.report, severity=severity, impact="cosmetic" if fault == '"' else None)
    culprits = [match for match in pattern.finditer(catalog.text, form.start, form.end) if match[1]]
    if not culprits:
        report(BAD_ESCAPE, message, form.start, form.end, key)
        return
    start, end = culprits[0].span()
    if fix:
        # One repair covers every apostrophe of the value.
        between = (catalog.text[a.end() : b.start()] for a, b in pairwise(culprits))
        fix, end = fix + "".join(text + fix for text in between), culprits[-1].end()
    report(BAD_ESCAPE, message, start, end, key, fix=fix)


class _Decoder:
    # Unquoted white space, which is trimmed at the ends. XML cannot hold this character.
    SOFT_SPACE = "\uffff"

    def __init__(self) -> None:
        self.quoted: list[str] | None = None
        self.verbatim: list[str] = []
        self.has_elements = self.bare_apostrophe = self.bad_unicode = False
        self.has_unquoted_words = self.has_idle_quotes = self.after_space = False

    def loses_quotes(self) -> bool:
        """Whether quotes were meant to be seen: they protect nothing, and are not around the whole text."""
        return self.has_unquoted_words and (self.has_idle_quotes or self.quoted is not None)

    def content(self, element: Element) -> str:
        return "".join(
            "".join(map(self.token, _TOKEN.findall(part))) if isinstance(part, str) else self.element(part)
            for part in element.content
        )

    def element(self, element: Element) -> str:
        if ":" in element.tag:
            # aapt2 strips <xliff:g>, which only tells translators to leave its text alone.
            inner = self.content(element)
            plain = inner.replace(self.SOFT_SPACE, " ").strip()
            if element.name == "g" and plain and not re.search(r"[%{<^]", plain):
                self.verbatim.append(plain)
            return inner
        self.has_elements = True
        # A style tag ends any quoting.
        self.quoted, self.after_space = None, False
        inner = self.content(element)
        self.quoted, self.after_space = None, False
        return element.wrap(inner)

    def token(self, token: str) -> str:
        was_after_space, self.after_space = self.after_space, False
        if token == '"':
            self.toggle_quotes()
            return ""
        if self.quoted is not None:
            self.quoted.append(token)
        elif token[0] in " \t\r\n":
            self.after_space = True
            return "" if was_after_space else self.SOFT_SPACE
        else:
            self.has_unquoted_words = True
            self.bare_apostrophe |= token == "'"
        if token[0] != "\\":
            return token
        self.bad_unicode |= token == "\\u"
        return chr(int(token[2:], 16)) if token[2:] else _ESCAPES.get(token[1:], token[1:])

    def toggle_quotes(self) -> None:
        if self.quoted is None:
            self.quoted = []
            return
        inner = "".join(self.quoted)
        self.has_idle_quotes |= bool(inner) and not re.search(r"'|^\s|\s$|\s\s|\n", inner)
        self.quoted = None
