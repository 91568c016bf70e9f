"""How chat models talk about their answer, in English and in the languages that they translate into."""

import re


def _any(*phrases: str) -> str:
    return "(?:" + "|".join(phrases) + ")"


_TRANSLATION = _any(
    "translat",
    "traduc",
    "tradu[çzit]",
    "übersetz",
    "vertal",
    "vertaal",
    "tłumacz",
    "przekład",
    "перев[оеё]д",
    "переклад",
    "превод",
    "překlad",
    "preklad",
    "översätt",
    "oversæt",
    "oversett",
    "käännö",
    "fordít",
    "çeviri",
    "μετάφρασ",
    "terjemah",
    "bản dịch",
    "翻[译譯訳]",
    "[译譯訳]文",
    "語訳",
    "번역",
    "ترجم",
    "תרגום",
    "अनुवाद",
    "แปล",
)
_HERE_IS = _any(
    r"here(?:['’]s| is| are)\b",
    "below is",
    "the following is",
    r"i(?:['’]ve| have) translated",
    "hier (?:ist|sind|is)",
    "voici",
    "voilà",
    "aquí (?:está|tienes?|te|va)",
    "aquí tens",
    "aquí teniu",
    "a continuación",
    "ecco",
    "aqui (?:está|vai)",
    "segue",
    "oto",
    "вот",
    "ось",
    "zde je",
    "tady je",
    "här (?:är|kommer)",
    "her er",
    "tässä",
    "íme",
    "[iİ]şte",
    "iată",
    "berikut",
    "đây là",
    "以下",
    "下面",
    "这是",
    "這是",
    "こちら",
    "次の",
    "다음은",
    "إليك",
    "فيما يلي",
    "הנה",
    "यहाँ",
    "यहां",
)
_ASSENT = _any(
    "sure",
    "certainly",
    "of course",
    "absolutely",
    "okay",
    "ok",
    "got it",
    "no problem",
    "natürlich",
    "gerne?",
    "klar",
    "bien sûr",
    "claro",
    "por supuesto",
    "certo",
    "certamente",
    "natuurlijk",
    "oczywiście",
    "конечно",
    "好的",
    "当然",
    "もちろんです",
    "はい",
    "承知しました",
    "물론입니다",
)
_LANGUAGE = _any(
    "english",
    "german",
    "french",
    "spanish",
    "catalan",
    "italian",
    "portuguese",
    "dutch",
    "polish",
    "russian",
    "chinese",
    "japanese",
    "korean",
    "arabic",
    "turkish",
    "hindi",
    "czech",
    "ukrainian",
    "swedish",
    "hebrew",
)
_NOTE = _any(
    "notes?",
    r"n\.b\.",
    "explanation",
    "(?:translator['’]?s?|translation) notes?",
    "hinweis",
    "anmerkung",
    "erklärung",
    "remarque",
    "nota",
    "observação",
    "opmerking",
    "uwaga",
    "примечание",
    "примітка",
    "poznámka",
    "注意?",
    "[备備][注註考]",
    "注[释釈記]",
    "说明",
    "참고",
    "ملاحظة",
)

MENTIONS_TRANSLATION = re.compile(_TRANSLATION, re.IGNORECASE)
ABOUT_THE_JOB = re.compile(
    rf"{_TRANSLATION}|placeholder|platzhalter|marcador|espace réservé|占位符|プレースホルダ|\bI (?:have |'ve )?(?:kept|left|used|preserved|chose)\b"
    r"|\b(?:in)?formal\b|\bliterally\b|\bunchanged\b",
    re.IGNORECASE,
)
PRESENTS = re.compile(rf"[\s*#¡]*+(?:{_ASSENT}[!,.，、。！ ]++)?[^:：\n]{{0,30}}?{_HERE_IS}", re.IGNORECASE)
ENGLISH_OPENING = re.compile(
    r"(?:(?:sure|certainly|of course|absolutely|okay)(?: thing)?[!,.] *+)?here(?:['’]s| is| are| you go| it is)\b"
    r"|(?:the|in) (?:\w+ ){0,3}(?:translation|translated)\b|this (?:translates|would be)|in \w+, (?:this|that|it|you)\b",
    re.IGNORECASE,
)
ENGLISH_ASSENT = re.compile(r"(?:Sure(?: thing)?|Certainly|Of course|Absolutely)[!,.:]\s++")
LABEL = re.compile(
    rf"[\s*#]*+(?:(?:[^\s:：]{{1,20}} ){{0,2}}[^\s:：]{{0,12}}?{_TRANSLATION}[^:：\n]{{0,30}}|(?:in )?(?:\w+ )?{_LANGUAGE}(?: \(\w+\)| version)?|output|answer)[\s*]*+$",
    re.IGNORECASE,
)
NOTE_LABEL = re.compile(rf"[\s*_>(\[（※-]*+{_NOTE}[*_]{{0,2}}\s?[:：]", re.IGNORECASE)
SOURCE_NOTE = re.compile(
    r"\b(?:note|n\.?b|notice|hint|tip|warning|caution|attention|important|remark|remember)", re.IGNORECASE
)
SIGN_OFF = re.compile(
    r"[\s*_(]*+(?:(?:please )?let me know|i hope (?:this|that)|hope (?:this|that) helps|feel free to|would you like|if you(?: need|['’]d like| want)"
    r"|is there anything|(?:please )?note that|i(?:['’]ve| have)? (?:kept|left|used|preserved|translated)|this translation|the placeholders?\b|alternatively,)",
    re.IGNORECASE,
)
REFUSES = re.compile(
    r"\s*+(?:(?:I['’]m sorry|I am sorry|Sorry|I apologi[sz]e|Unfortunately)[,.]? (?:but )?)?"
    r"(?:I(?: can(?:not|['’]t)| won['’]t|(?: am|['’]m) (?:unable|not able) to) (?:help|assist|translate|provide|comply|fulfil)"
    r"|As an AI\b|(?:Please|Could you(?: please)?) provide the (?:\w+ )?text|It (?:seems|looks like) (?:that )?you(?:r message)? )"
)
