"""What a real loader makes of damaged messages.

A driver reads one line for each rendering: the language, the text and each name=value, between tabs. It
answers `=` and the result, or `!` if the loader throws.
"""

import os
import re
import subprocess
import tempfile
import unicodedata
from pathlib import Path

from tests.oracles.cases import android_file, po_entry

DRIVERS = Path(__file__).with_name("drivers")
VERDICTS = {
    ".": "works",
    "t": "throws",
    "v": "loses a value",
    "r": "shows raw syntax",
    "d": "shows a value twice running",
    "w": "loses words",
    "f": "loses a plural form",
}
_VALUE = re.compile(r"⟦[^⟧]*⟧+|[7-9][0-9]{2}")
_ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8"}


def _run(command, folder, text=""):
    pipes = {"input": text, "capture_output": True, "encoding": "utf-8", "errors": "replace"}
    return subprocess.run(command, cwd=folder, env=_ENVIRONMENT, **pipes)


def verdicts_of(loader, cases):
    """One letter of VERDICTS for each case."""
    if loader.name in _COMPILERS:
        with tempfile.TemporaryDirectory() as folder:
            return "".join(_COMPILERS[loader.name](cases, Path(folder)))
    asked = [
        [_lines(loader, case, text) for text in (case.message.translation, case.damaged.text)]
        for case in cases
    ]
    lines = list(dict.fromkeys(line for pair in asked for lines in pair for line in lines))
    result = _run(loader.driver, DRIVERS, "".join(lines))
    assert result.returncode == 0, result.stderr
    answers = dict(zip(lines, result.stdout.split("\n")[:-1], strict=True))
    return "".join(
        _verdict(loader, case, *([answers[line] for line in lines] for lines in pair))
        for case, pair in zip(cases, asked, strict=True)
    )


def _counts(loader, message):
    """A program asks for 0 where the source has words for it, or the loader has a rule for it."""
    return (0, *loader.counts) if message in loader.own else loader.counts


def _lines(loader, case, text):
    message = case.message
    counts = [[f"count={count}"] for count in _counts(loader, message)] if message.is_plural else [[]]
    values = [f"{name}={value}" for name, value in message.arguments.items()]
    return ["\t".join([message.lang, text, *count, *values]) + "\n" for count in counts]


def _verdict(loader, case, sound, damaged):
    """Compares what a reader sees of the damaged message with what they saw of the sound one."""
    assert sound[-1] != "!", case
    counts = _counts(loader, case.message) if case.message.is_plural else [None]
    # A sound message that has no form for 0 is not asked for one.
    shown = [(n, old, new) for n, old, new in zip(counts, sound, damaged, strict=True) if old != "!"]
    if any(new == "!" for _, _, new in shown):
        return "t"
    typed = sum(_raw_syntax(loader, case, f" {each} ") for each in case.damaged.prose)
    for count, old, new in shown:
        fold = str if loader.syntax == "rst" else str.lower  # %S and :NAME print in capitals
        if any(fold(value) not in fold(new) for value in _VALUE.findall(old)):
            return "v"
        # A form for one count alone may leave it out.
        if _shows(count, old) and not _shows(count, new) and sum(each == new for _, _, each in shown) > 1:
            return "v"
        if _raw_syntax(loader, case, new) > _raw_syntax(loader, case, old) + typed:
            return "r"
        if _is_doubled(count, fold(new)):
            return "d"
    if _loses_words(case, [old for _, old, _ in shown], " ".join(new for _, _, new in shown)):
        return "w"
    before, after = ({re.sub("[0-9]+", "", each[side]) for each in shown} for side in (1, 2))
    return "f" if len(after) < len(before) else "."


def _shows(count, text):
    return bool(re.search(rf"(?<![0-9])(?:{count})+(?![0-9])", text.replace(",", ".")))


def _is_doubled(count, text):
    values = (*_VALUE.findall(text), str(count))
    return any(
        re.search(rf"(?<![0-9$]){re.escape(each)} *{re.escape(each)}(?![0-9])", text.replace(",", "."))
        for each in values
    )


def _raw_syntax(loader, case, text):
    """The loader's signs and the names of arguments, also in full-width or with invisible characters."""
    text = re.sub("[\u200b\u200f]", "", unicodedata.normalize("NFKC", _VALUE.sub(" ", text)))
    return len(re.findall("|".join([loader.raw, "count", *case.message.arguments]), text))


def _loses_words(case, sound, shown):
    words = {
        word for text in sound for word in re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)*", _VALUE.sub(" ", text))
    }
    return any(word not in shown for word in (*words, *" ".join(case.damaged.prose).split()))


def _msgfmt(cases, folder):
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
    entries = [
        po_entry(case.message.source, case.damaged.text).replace("\nmsgid", f'\nmsgctxt "{index}"\nmsgid', 1)
        for index, case in enumerate(cases)
    ]
    (folder / "all.po").write_text(header + "".join(entries), encoding="utf-8")
    result = _run(["msgfmt", "--check-format", "all.po"], folder)
    refused = {(int(line) - 3) // 4 for line in re.findall(r"all\.po:([0-9]+):", result.stderr)}
    for index, case in enumerate(cases):
        yield "t" if index in refused else "d" if re.search(r"(%[0-9]\$\S+) ?\1", case.damaged.text) else "."


def _aapt2(cases, folder):
    (folder / "values").mkdir()
    names = [f"values/m{index}.xml" for index in range(len(cases))]
    for name, case in zip(names, cases, strict=True):
        (folder / name).write_text(android_file(case.damaged.text), encoding="utf-8")
    _run(["aapt2", "compile", "-o", ".", *names], folder)
    dump = _run(["aapt2", "dump", "apc", *folder.glob("*.flat")], folder).stdout
    compiled = {name: value for value, name in re.findall(r"\(\) (.*) src=(.*):", dump)}
    for name, case in zip(names, cases, strict=True):
        # What is not in quotes has become a reference to a resource that does not exist.
        if name not in compiled or not (text := re.match(r'(?:\(styled string\) )?"(.*)"', compiled[name])):
            yield "t"
        else:
            yield "w" if _loses_words(case, [], text[1]) else "."


_COMPILERS = {"msgfmt": _msgfmt, "aapt2": _aapt2}
