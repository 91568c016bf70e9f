"""Which changes to a project's code prove a fault. Much of a manual's code is a sample, or only words."""

import re
from functools import lru_cache

from mtprobe_validators.documents.prose import is_prose
from mtprobe_validators.documents.report import Report
from mtprobe_validators.inline.phrases import KEYWORDS, is_name, is_phrase

# How much of a page is searched for another mention of a name.
FARTHEST_MENTION = 100_000
_LONGEST_LINE = 500
_INDENTED = frozenset({"python", "yaml", "makefile"})
_DRAWING = re.compile(r"[\u2190-\u21ff\u2500-\u257f]|\s[—–]\s|\s(?:=>|--)\s++\w++:? \S|^\W{0,9}\.\.\. ")
_COMMAND = re.compile(
    r"\s*+(?:[$%] |\w:\\|<\w|\.{0,2}/|~/|[a-z][\w-]*+(?: ++\S|: *\S++$)|[A-Z]{3,}+ [^\d].*[a-z/])"
)
_STATEMENT = re.compile(
    r"^\W{0,40}?(?:[\w.]++ )?[\w.\[\]]++ ?=(?![=.])|[;{]$|\w[(\[]"
    r"|^\s*+(?:\{ ?)?\"?[a-z]\w*+\"?: \S++(?: \})?$"
)
# What only a program is likely to be called.
_NAME = re.compile(
    r"(?<=`)[^`\s]++(?=`)|\{\{?[\w.]++(?=[}(])|(?<![\w-])--?[a-z][\w-]*+(?<!-)|\$\w++"
    r"|(?<![\w/])/[\w./-]*\w|\b\w++/(?!\w)|(?<![\w.])\.[A-Za-z][\w.]*\w"
    r"|\b[^\W_]++(?:_|\.(?=[a-z]{2}))[\w.]*\w|\b[A-Z]?[a-z]++[A-Z]\w*+",
    re.ASCII,
)
_STRING = re.compile(r""""[^"\n]*+"|(?<!\w)'[^'\n]*+'""")
_BEFORE_KEY = re.compile(r"(?:\w\[|\b(?:from|import|require) ?\(?|^\s*+(?:\"[\w-]++\":|[\w.-]++ ?=) ?)$")
_ELEMENT_TEXT = re.compile(r"(?<=[\w\"'}]>)\s*+[^\W\da-z][^<>{}=;]*+(?=</)")
_CALL = re.compile(r"\W{0,2}[\w.#]++\(.*")
_OF_A_CALL = re.compile(r"\w++(?= ?\(|=)|[()]")
_WORD = re.compile(r"[0-9A-Za-z_\u00c0-\u024f]++")
_PIECE = re.compile(r"\w++|[^\s;]")
_SIGN_OF_PROSE = re.compile(r"[\u2018-\u201f«»\u3001\u3002\uff01-\uff5e]")
_DECLARED = re.compile(r"\b(?:const|let|var|val|function|func|def|fn)\s++(\w++)(?: ?\(([\w, ]*+)\))?")
_CREATED = re.compile(
    r"(?i:\b(?:create|define|make)\b)[^`<\n.]{0,40}+(?:`|<code>)([\w.-]++)[`<]|\btouch (\S++)"
)
_SOURCE_FILE = re.compile(r"(?<![\w-])[\w-]++\.(?:[jt]s|py|rb|go|rs|c|java|txt)\b")
_LISTING = re.compile(r"```(?:[^`]|`(?!``))*+(?:```)?|<pre(?:[^<]|<(?!/pre))*+")
_CALL_MARKS = re.compile(r"(?<=\w) ?\(\)$|;$")


def is_same_mention(code: str, translation: str) -> bool:
    """Within a sentence, `sort` and `sort()` name the same thing."""
    return _CALL_MARKS.sub("", code) == _CALL_MARKS.sub("", translation)


def alters_program(old: str, new: str, language: str, report: Report) -> bool:
    """Whether a line lost what is demonstrably the program's. Without a `language`, it may be prose."""
    if len(old) > _LONGEST_LINE or len(new) > _LONGEST_LINE:
        return True
    if language in _INDENTED and len(old) - len(old.lstrip()) != len(new) - len(new.lstrip()):
        return True
    old, new = _without_own_names(old, new, report)
    kept = set(_WORD.findall(new))
    if not language and _CALL.fullmatch(old):
        # The arguments in the mention of a function are only examples.
        return _OF_A_CALL.findall(old) != _OF_A_CALL.findall(new) or _has_signs_of_prose(old, new)
    # A command keeps at least its program's name.
    is_retold = (
        not language and new and old.replace(" ", "").isalpha() and (kept | KEYWORDS).isdisjoint(old.split())
    )
    if not is_retold and _is_code(old, language):
        return _skeleton(old) != _skeleton(new)
    if " " not in old and not old.isalpha() and _has_signs_of_prose(old, new):
        return True
    names = [*_NAME.findall(old), *[old] * is_name(old, report.source.text)]
    return any(not kept.issuperset(_WORD.findall(name)) for name in names)


def _has_signs_of_prose(old: str, new: str) -> bool:
    return old.isascii() and bool(_SIGN_OF_PROSE.search(_STRING.sub("", new)))


def _is_code(line: str, language: str) -> bool:
    if is_prose(line) or is_phrase(line) or line.lstrip().startswith("... "):
        return False
    return bool(language or (not _DRAWING.search(line) and (_COMMAND.match(line) or _STATEMENT.search(line))))


def _skeleton(line: str) -> list[str]:
    """A line's words and signs. Of a string that is no key or setting, only the names in it count."""

    def essence(string: re.Match[str]) -> str:
        is_key = _BEFORE_KEY.search(line[: string.start()]) or line[string.end() :].startswith(":")
        names = [] if "/path/" in string[0] else _NAME.findall(string[0])
        return f"'{string[0][1:-1] if is_key else ' '.join(names)}'"

    return _PIECE.findall(_ELEMENT_TEXT.sub("", _STRING.sub(essence, line)).removesuffix(","))


def _without_own_names(old: str, new: str, report: Report) -> tuple[str, str]:
    """The variables and files that a page makes up may have other names, if they have them throughout."""
    page, translated = report.source.text, report.hypothesis.text
    own = _own_names(page)
    if any(name in own and name not in _files(translated) for name in _SOURCE_FILE.findall(old)):
        old, new = _SOURCE_FILE.sub("_", old), _SOURCE_FILE.sub("_", new)
    if old in own and old.isalpha():
        return "_", "_"
    kept, used, declared = _WORD.findall(new), _listed(translated), _own_names(translated)
    gone = {word for word in _WORD.findall(old) if word in own and word not in used and word not in kept}
    come = {word for word in kept if word in declared and word not in _listed(page)}
    return _masked(old, gone), _masked(new, come)


def _masked(line: str, words: set[str]) -> str:
    return _WORD.sub(lambda word: "_" if word[0] in words else word[0], line)


@lru_cache(maxsize=4)
def _own_names(page: str) -> frozenset[str]:
    declared = re.findall(r"\w+", " ".join(map(" ".join, _DECLARED.findall(page))))
    return frozenset([*declared, *map("".join, _CREATED.findall(page))])


@lru_cache(maxsize=4)
def _files(page: str) -> frozenset[str]:
    return frozenset(_SOURCE_FILE.findall(page))


@lru_cache(maxsize=4)
def _listed(page: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(_LISTING.findall(page))))
