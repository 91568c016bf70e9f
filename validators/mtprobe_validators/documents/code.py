"""Code and other text that a translation must leave alone."""

import json
import re
from itertools import zip_longest

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.attributes import compare_attributes
from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.elements import describe
from mtprobe_validators.documents.parsing.tree import Node
from mtprobe_validators.documents.prose import (
    differ_only_in_blanks,
    differ_only_in_strings,
    is_reworded,
    is_shortcut,
)
from mtprobe_validators.documents.report import Report
from mtprobe_validators.documents.samples import alters_program, is_same_mention
from mtprobe_validators.findings import Impact

_STRING = r"""(?P<string>"(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+')"""
# In most languages a hash must be followed by a space, as it also starts colours, selectors and directives.
_COMMENT = re.compile(
    rf"{_STRING}|(?<!\S)#+[ \t].*|(?<![^\s;{{,])//.*|/\*(?s:.*?)(?:\*/|\Z)|<!--(?s:.*?)(?:-->|\Z)"
    r'|^[ \t]*(?:--|;+|%|REM) .*|(?<=;) +-- .*|^[ \t]*"""(?s:.*?)(?:"""|\Z)',
    re.MULTILINE,
)
_HASH_COMMENTS = frozenset({"python", "sh", "yaml", "toml", "ruby", "r", "perl", "dockerfile", "powershell"})
_TIGHT_HASH = re.compile(r"(?<!\S)#(?=\w)")
_PYTHON_DIVISION = re.compile(r"(?<=\s)//(?=\s)")
_DIAGRAM_LABEL = re.compile(r'\[[^][\n]*\]|\([^()\n]*\)|\{[^{}\n]*\}|\|[^|\n]*\||"[^"\n]*"|:.*')
_FORMULA_TEXT = re.compile(r"\\(?:text\w*|mbox)\{[^{}]*\}|\s+")
# Blocks that hold a program's output, a sample text or prose that was only indented.
_MAY_HOLD_PROSE = frozenset({"", "text", "txt", "plain", "plaintext", "none", "console", "md", "markdown"})
_PADDING = re.compile(r"""("[^"]*+"|'[^']*+')|(?<=[{(,]) | (?=[})]|: )""")
_ENTRY_TITLE = re.compile(r"^[^<>\n]*+(?=<)|^:caption:.*", re.MULTILINE)
_SAME_LANGUAGE = {
    "bash": "sh",
    "shell": "sh",
    "zsh": "sh",
    "js": "javascript",
    "ts": "typescript",
    "py": "python",
    "yml": "yaml",
}


def compare_code(source: Node, target: Node, report: Report) -> None:
    """For code blocks, scripts and style sheets."""
    if source.verbatim == target.verbatim and source.attributes == target.attributes:
        return
    language, found_language = _language(source), _language(target)
    if not report.source.is_markdown or source.tag != "pre":
        compare_attributes(source, target, report)
    elif language != found_language:
        place = report.locate(found_language, target)[0]
        finding = rules.CODE_CHANGED.finding(
            f"The code block's language is {found_language or 'not named'}; "
            f"in the source it is {language or 'not named'}.",
            place,
            expected=language,
            found=found_language,
            severity="error" if language else "warning",
            # Only the colours depend on it, unless the block is drawn or obeyed.
            impact="breaks" if language in ("mermaid", "math") or language[:1] == "{" else "cosmetic",
        )
        report.add(finding, target.start)
    expected, found = _lines(source.verbatim or "", source.tag), _lines(target.verbatim or "", source.tag)
    if expected == found or _differ_only_in_text(source, target, language):
        return
    bare_expected, bare_found = (
        _lines(_without_comments(node.verbatim or "", language), source.tag) for node in (source, target)
    )
    in_comments = bare_expected == bare_found
    lines = zip_longest(*((expected, found) if in_comments else (bare_expected, bare_found)), fillvalue="")
    changes = [(old, new) for old, new in lines if old != new]
    # A script or a style sheet is run, and is no sample.
    kind = language if source.tag == "pre" or report.context.policy.is_finished else source.tag
    faults = [] if in_comments else [each for each in changes if not _is_wording(*each, kind, report)]
    old, new = (faults or changes)[0]
    impact: Impact = "breaks" if faults else "cosmetic" if in_comments else "misleads"
    message = {
        "breaks": "The {} differs from the source's. Copy code as it is.",
        "misleads": "Words for the reader in the {} were changed. That is right unless a program needs them.",
        "cosmetic": "Comments in the {} were changed; the code itself is intact.",
    }[impact]
    finding = rules.CODE_CHANGED.finding(
        message.format(describe(source.tag)),
        report.hypothesis.find(new.strip(), target) or report.hypothesis.opening(target),
        expected=old[:200],
        found=new[:200],
        severity="error" if faults else "warning",
        impact=impact,
    )
    report.add(finding, target.start)


def _is_wording(old: str, new: str, language: str, report: Report) -> bool:
    """Whether a change may be the translation of words, which cannot be proved to break anything."""
    policy, may_be_prose = report.context.policy, language in _MAY_HOLD_PROSE
    if policy.fails_copying:
        return False
    if new and ((may_be_prose and is_reworded(old, new)) or differ_only_in_blanks(old, new)):
        return True
    # Only a project's own translators can know that no program reads a message or a sample.
    return not policy.is_finished and (
        differ_only_in_strings(old, new)
        or not alters_program(old, new, "" if may_be_prose else language, report)
    )


def compare_verbatim(source: Node, target: Node, report: Report) -> None:
    """For inline code, and for text marked as not to be translated."""
    expected, found = source.verbatim or "", target.verbatim or ""
    if expected == found or _differ_only_in_text(source, target, _language(source)):
        return
    span, is_exact = report.locate(found, target)
    if source.tag in elements.CODE and found and (is_shortcut(expected) or _is_respaced(expected, found)):
        return
    if (
        source.tag in elements.CODE
        and not report.context.policy.is_finished
        and is_same_mention(expected, found)
    ):
        return
    if source.tag in elements.CODE and found and _is_wording(expected, found, _language(source), report):
        message = f"The code {expected[:100]!r} became {found[:100]!r}. That is right only if it is words."
        finding = rules.CODE_CHANGED.finding(
            message, span, expected=expected, found=found, severity="warning", impact="misleads"
        )
        report.add(finding, target.start)
        return
    if source.tag in elements.CODE:
        rule, message = (
            rules.CODE_CHANGED,
            f"The code {expected[:100]!r} became {found[:100]!r}. Copy it as it is.",
        )
    else:
        rule, message = rules.NO_TRANSLATE_CHANGED, f"{expected[:100]!r} is marked as not to be translated."
    fits = is_exact and not re.search(r"[<>&`]", expected)
    report.add(
        rule.finding(message, span, expected=expected, found=found, fix=expected if fits else None),
        target.start,
    )


def _is_respaced(expected: str, found: str) -> bool:
    """As in `{ a: 1 }` and `{a: 1}`. In a shell's `[ -f a ]` and in a string, spaces matter."""
    return _PADDING.sub(r"\1", expected) == _PADDING.sub(r"\1", found)


def _language(node: Node) -> str:
    named = re.search(r"language-(\{?[\w+#-]+)", node.attributes.get("class", ""))
    return _SAME_LANGUAGE.get(named[1], named[1]) if named else ""


def _lines(code: str, tag: str) -> list[str]:
    """Indentation matters in a listing, and not in a script or a style sheet."""
    if tag == "style":
        return re.sub(r"\s+|;(?=\s*\})", "", code).replace("}", "}\n").split()
    lines = (line.rstrip() if tag == "pre" else line.strip() for line in code.split("\n"))
    return [line for line in lines if line]


def _without_comments(code: str, language: str) -> str:
    if language in _HASH_COMMENTS:
        code = _TIGHT_HASH.sub("# ", code)
    if language == "python":
        code = _PYTHON_DIVISION.sub("/", code)
    return _COMMENT.sub(lambda match: match["string"] or "", code)


def _differ_only_in_text(source: Node, target: Node, language: str) -> bool:
    """Diagrams, formulas and a page's structured data hold words for the reader."""
    expected, found = source.verbatim or "", target.verbatim or ""
    if language == "mermaid":
        return _DIAGRAM_LABEL.sub("", expected).split() == _DIAGRAM_LABEL.sub("", found).split()
    if language == "{toctree":
        return _ENTRY_TITLE.sub("", expected).split() == _ENTRY_TITLE.sub("", found).split()
    if language == "math":
        return _FORMULA_TEXT.sub("", expected) == _FORMULA_TEXT.sub("", found)
    if source.attributes.get("type") == "application/ld+json":
        try:
            return bool(
                json.loads(expected, object_hook=_settings) == json.loads(found, object_hook=_settings)
            )
        except (ValueError, RecursionError):
            return False
    return False


def _settings(item: dict[str, object]) -> dict[str, object]:
    is_text = re.compile(
        r"(?i).*(?:name|headline|description|text|caption|keywords|body|language|title)"
    ).fullmatch
    return {key: None if is_text(key) else value for key, value in item.items()}
