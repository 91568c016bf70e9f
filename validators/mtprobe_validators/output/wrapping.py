"""Find the answer inside what a chat model put around it."""

import re
from dataclasses import dataclass, field

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, Rule, in_hypothesis
from mtprobe_validators.language import phrases
from mtprobe_validators.output import rules
from mtprobe_validators.output.wording import language_instead_of, own_words, words_of
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import line_starts

# A chat template may supply the opening tag. Without the closing one, the last line is taken for the answer.
_REASONING = lazy_regex(
    r".*?</(think|thinking|reasoning)>\s*+|\s*+<(think|thinking|reasoning)>(?:.*\n(?=\S)|.*)", re.DOTALL
)
_ENVELOPE = lazy_regex(r'\s*+\{\s*+"\w++"\s*+:\s*+"((?:[^"\\]|\\.)*+)"\s*+\}\s*+')
_END_TOKEN = lazy_regex(r"(<\|\w++\|>|<end_of_turn>|<eos>)\s*+$")
_HEAD = lazy_regex(r"(?P<head>[^:：\n]{2,200}+)(?:(?P<colon>[:：])(?!//)\**+|\n)\s*+")
_FENCE = lazy_regex(r"\s*+(?P<ticks>`{3,}+|~{3,}+)(?:(?P<info>[\w+-]{0,20}+)[ \t]*+(?:\r\n?|\n))?")
_HAS_CODE = lazy_regex(r"```|~~~|\n\r?\n(?: {4}|\t)")
_BREAK = lazy_regex(r"\n\s*+(?:---++\s*+)?|[(\[（]|[.!?。] (?=[A-Z])")
_LABELLED = lazy_regex(r"[^:：\n]{1,60}[:：]")
_QUOTE_PAIRS = {'"': '"', "“": "”", "„": "“”", "«": "»", "「": "」"}
_QUOTE = lazy_regex("[\"'`“”„«»「」‘]")
_MOST_NOTE = 2000


@dataclass(slots=True)
class Answer:
    """Where the translation proper lies in the output, and what is wrong with the rest."""

    output: str
    start: int
    end: int
    findings: list[Finding] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.output[self.start : self.end]

    def placed(self, findings: list[Finding]) -> list[Finding]:
        """Findings in `text`, with their spans and lines as they lie in the whole output."""
        lines_before = len(line_starts(self.output[: self.start])) - 1
        placed = []
        for finding in findings:
            span, line = finding.span, finding.line and finding.line + lines_before
            if span and span.side == "hypothesis":
                span = in_hypothesis(span.start + self.start, span.end + self.start)
            placed.append(finding.model_copy(update={"span": span, "line": line}))
        return placed

    def cut(self, rule: Rule, message: str, start: int, end: int) -> None:
        """Report and drop something at either end."""
        found = self.output[start:end].strip()[:200]
        self.findings.append(rule.finding(message, in_hypothesis(start, end), found=found, fix=""))
        self.start, self.end = (end, self.end) if start == self.start else (self.start, start)


def unwrap(source: str, output: str, context: Context) -> Answer:
    answer = Answer(output, 0, len(output))
    if (envelope := _ENVELOPE.fullmatch(output)) and not source.lstrip().startswith("{"):
        message = "The translation is inside a JSON object. Give only its text."
        text = envelope[1]
        fix = None if "\\" in text else text
        finding = rules.CODE_FENCE.finding(message, in_hypothesis(0, len(output)), fix=fix)
        return Answer(output, *envelope.span(1), [finding])
    if (token := _END_TOKEN.search(output, max(1, len(output) - 40))) and token[1] not in source:
        answer.cut(
            rules.TRAILING_NOTE, "A control token of the model is in the output.", token.start(), len(output)
        )
    if (reasoning := _REASONING.match(output)) and f"{reasoning[1] or reasoning[2]}>" not in source:
        answer.cut(rules.PREAMBLE, "The model's reasoning is in the output. Remove it.", 0, reasoning.end())
    if end := _preamble_end(source, answer, context):
        answer.cut(
            rules.PREAMBLE, "An introduction comes before the translation. Remove it.", answer.start, end
        )
    if not _drop_fence(source, answer) and (start := _note_start(source, answer, context)):
        _drop_note(answer, start)
    _check_quotes(source, answer)
    return answer


def _preamble_end(source: str, answer: Answer, context: Context) -> int | None:
    output = answer.output
    into_english = context.target_lang.startswith("en")
    repeated = output.find(source, answer.start, answer.start + len(source) + 20) if source else -1
    if repeated >= 0 and (echo := phrases.ECHO.match(output, repeated + len(source))):
        return echo.end() if echo.end() < len(output) else None
    match = _HEAD.match(output, answer.start)
    if match and match.end() < len(output) and _introduces(match, source, context):
        return match.end()
    assent = phrases.ENGLISH_ASSENT.match(output, answer.start)
    if assent and not into_english and assent.end() < len(output) and not source.startswith(assent[0][:4]):
        return assent.end()
    return None


def _introduces(match: re.Match[str], source: str, context: Context) -> bool:
    """Whether the first words are about the answer, and not the translation of the source's own."""
    head, output = match["head"].strip(), match.string
    opening = source.lstrip()[:300]
    if opening.startswith(head[:12]) and _HEAD.match(opening):
        return False
    if _FENCE.match(head):
        return False
    if _FENCE.match(output, match.end()) and not _HAS_CODE.search(source):
        return True
    if match["colon"]:
        is_added = not _LABELLED.match(opening) or bool(_LABELLED.match(output, match.end()))
        is_added = is_added and output.count(":") + output.count("：") > source.count(":") + source.count(
            "："
        )
    else:
        is_added = output.strip().count("\n") > source.strip().count("\n")
    is_own_line = is_added and output[match.end() - 1] == "\n" and "\n" not in source
    if is_own_line and _is_english_remark(head, source, context):
        return True
    into_english = context.target_lang.startswith("en")
    on_topic = bool(phrases.ON_TOPIC.search(opening))
    mentions = bool(phrases.MENTIONS_TRANSLATION.search(head))
    if phrases.ENGLISH_OPENING.match(head) and not into_english and head[:8] not in opening:
        return True
    if mentions and phrases.PRESENTS.match(head):
        return not on_topic or (is_added and _holds_it_all(match, source))
    is_label = match["colon"] and phrases.LABEL.match(head)
    return (
        bool(is_label)
        and is_added
        and not on_topic
        and _holds_it_all(match, source)
        and not _names_language(head, opening)
    )


def _is_english_remark(text: str, source: str, context: Context) -> bool:
    """Whatever its wording: a sentence of the model's own, in English, beside a text in another language."""
    words = own_words(source, text)
    is_own = len(words) >= max(5, 0.7 * len(words_of(text)))
    return is_own and language_instead_of(context.target_lang, words) == "en"


def _holds_it_all(head: re.Match[str], source: str) -> bool:
    """Whether what follows is long enough to be the whole translation."""
    rest = head.string[head.end() : head.end() + 400]
    return len(re.sub(r"[%{<]\S*", "", rest).encode("utf-8", "replace")) >= 0.5 * len(
        re.sub(r"[%{<]\S*", "", source[:400])
    )


def _names_language(head: str, opening: str) -> bool:
    return head.strip("*# ").lower() in opening.lower()


def _drop_fence(source: str, answer: Answer) -> bool:
    output = answer.output
    opening = _FENCE.match(output, answer.start)
    if opening is None or (_FENCE.match(source) and opening["info"] not in ("markdown", "md")):
        return False
    if source.lstrip().startswith(opening[0].strip()) and opening["info"]:
        return False
    closing = output.rfind(opening["ticks"], opening.end())
    if closing < 0 or output.count(opening["ticks"], opening.end()) <= source.count(opening["ticks"]):
        closing = end = len(output)
    else:
        end = closing + len(opening["ticks"])
    inner = output[opening.end() : closing].rstrip("\r\n")
    if output[end:].strip():
        _drop_note(answer, end)
    message = "The translation is inside a code fence. Remove the fence."
    span = in_hypothesis(answer.start, answer.end)
    fix = inner if len(inner) <= 2000 else None
    answer.findings.append(rules.CODE_FENCE.finding(message, span, found=opening[0].strip(), fix=fix))
    answer.start, answer.end = opening.end(), opening.end() + len(inner)
    return True


def _drop_note(answer: Answer, start: int) -> None:
    answer.cut(rules.TRAILING_NOTE, "A note follows the translation. Remove it.", start, answer.end)


def _note_start(source: str, answer: Answer, context: Context) -> int | None:
    """The first break near the end after which the text is a comment that the source does not have."""
    output = answer.output
    # The prompt opened a fence, which the model closed before it went on.
    if (
        "`" not in source
        and "\n" not in source
        and (fence := output.find("```", answer.start, answer.end)) > 0
    ):
        return answer.start + len(output[answer.start : fence].rstrip())
    ending = source[-_MOST_NOTE:]
    for gap in _BREAK.finditer(output, max(answer.start + 1, answer.end - _MOST_NOTE), answer.end):
        note = output[gap.start() if gap[0] in "([（" else gap.end() : answer.end]
        end = gap.start() + (gap[0][0] in ".!?。")
        if phrases.SIGN_OFF.match(note):
            into_english = context.target_lang.startswith("en")
            is_note = not into_english and note.lstrip("*_( ")[:10].lower() not in ending.lower()
        elif phrases.LOCAL_SIGN_OFF.match(note):
            is_note = gap[0].count("\n") > 1 and "\n" not in source
        elif label := phrases.NOTE_LABEL.match(note):
            is_note = _is_added_note(source, output[answer.start : end], note, label[0], gap[0])
        elif note.startswith(("(", "[")):
            is_note = _is_aside(ending, note, gap[0])
        else:
            is_last = "\n" in gap[0] and "\n" not in source and "\n" not in note.strip()
            is_note = is_last and _is_english_remark(note, source, context)
        if is_note:
            return answer.start + len(output[answer.start : end].rstrip())
    return None


def _is_added_note(source: str, before: str, note: str, label: str, gap: str) -> bool:
    ending = source[-_MOST_NOTE:]
    about_the_job = phrases.ABOUT_THE_JOB.search(note) and not phrases.ABOUT_THE_JOB.search(ending)
    if about_the_job:
        return True
    if phrases.SOURCE_NOTE.search(ending) or label.strip() in ending:
        return False
    if "\n" in gap:
        return before.count("\n") >= source.strip().count("\n") and note.count(":") + before.count(
            ":"
        ) > source.count(":")
    return note[0] in "([（" and not re.search(r"[(\[:]", ending) and _holds_a_sentence(before, source)


def _holds_a_sentence(before: str, source: str) -> bool:
    """Whether the translation is complete without the bracket that follows it."""
    return len(before.encode(errors="replace")) >= 0.6 * len(source)


def _is_aside(ending: str, note: str, gap: str) -> bool:
    """A closing remark in brackets, about translating."""
    if not note.rstrip().endswith((")", "]", ").")) or "(" in ending or phrases.ABOUT_THE_JOB.search(ending):
        return False
    return bool(phrases.ENGLISH_ASIDE.search(note) or ("\n" in gap and phrases.ABOUT_THE_JOB.search(note)))


def _check_quotes(source: str, answer: Answer) -> None:
    text = answer.text.strip()
    if len(text) > 2 and text[-1] in _QUOTE_PAIRS.get(text[0], "") and not _QUOTE.search(source + text[1:-1]):
        message = "The whole translation is in quotation marks, and the source is not."
        answer.findings.append(
            rules.ADDED_QUOTES.finding(message, in_hypothesis(answer.start, answer.end), fix=text[1:-1])
        )
