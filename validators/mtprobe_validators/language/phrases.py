"""How chat models talk about their answer, in English and in the languages that they translate into."""

import re
from functools import lru_cache

from mtprobe_validators.patterns import lazy_regex


def _phrases(*alternatives: str) -> re.Pattern[str]:
    return lazy_regex("|".join(alternatives), re.IGNORECASE)


_TRANSLATION = (
    "(?:translat|tradu[cçzit]|übersetz|vertal|vertaal|tłumacz|przekład|перев[оеё]д|переклад|превод|p[řr]eklad"
    "|översätt|oversæt|oversett|käännö|fordít|çevir|μετάφρασ|terjemah|bản dịch"
    "|翻[译譯訳]|[译譯訳]文|語訳|번역|ترجم|תרגום|अनुवाद|แปล)"
)
_HERE_IS = (
    r"(?:here(?:['’]s| is| are)\b|below is|the following is|i(?:['’]ve| have) translated|hier (?:ist?|sind)"
    "|voici|voilà|aquí (?:está|tienes?|te|va)|a continuación|ecco|aqui (?:está|vai)|segue|oto |вот |ось "
    "|zde je|tady je|här (?:är|kommer)|her er|tässä|íme|[iİ]şte|iată|berikut|đây là"
    "|以下|下面|[这這]是|こちら|다음은|إليك|فيما يلي|הנה|यह[ाँं]+)"
)
_ASSENT = (
    "(?:sure|certainly|of course|absolutely|okay|ok|got it|no problem|natürlich|gerne?|klar|bien sûr|claro"
    "|por supuesto|certo|certamente|natuurlijk|oczywiście|конечно|好的|当然|もちろんです|はい|물론입니다)"
)
_LANGUAGE = (
    "(?:english|german|french|spanish|catalan|italian|portuguese|dutch|polish|russian|chinese|japanese"
    "|korean|arabic|turkish|hindi|czech|ukrainian|swedish|hebrew)"
)
_NOTE = (
    r"(?:notes?|n\.b\.|explanation|alternatives?|(?:translator['’]?s?|translation) notes?"
    "|hinweis|anmerkung|erklärung"
    "|remarque|nota|observação|opmerking|uwaga|примечание|примітка|poznámka"
    "|注[意释釈記]?|[备備][注註考]|说明|참고|ملاحظة)"
)

MENTIONS_TRANSLATION = _phrases(_TRANSLATION)
# What a source may say that is rightly rendered with a word for "translation".
ON_TOPIC = _phrases(_TRANSLATION, r"locali[sz]|i18n|l10n|language|gettext|msgstr|compil|transfer|convers")
ABOUT_THE_JOB = _phrases(
    _TRANSLATION,
    "placeholder|platzhalter|marcador de|espace réservé|占位符|プレースホルダ",
    r"\bI(?: have|['’]ve)? (?:kept|left|used|preserved|chose)\b",
    r"\b(?:(?:in)?formal|literally|unchanged)\b",
)
ENGLISH_ASIDE = _phrases(r"\b(?:translat(?:ed|ion|es)|placeholders?|literally)\b")
PRESENTS = _phrases(rf"[\s*#¡]*+(?:{_ASSENT}[!,.，、。！ ]++)?[^:：\n]{{0,30}}?{_HERE_IS}")
ENGLISH_OPENING = _phrases(
    r"(?:(?:sure|certainly|of course|absolutely|okay)(?: thing)?[!,.] *+)?"
    r"here(?:['’]s| is| are| you go| it is)\b",
    r"(?:the|in) (?:\w+ ){0,3}(?:translation|translated)\b",
    r"this (?:translates|would be)",
    rf"in {_LANGUAGE}, (?:this|that|it|you)\b",
)
ENGLISH_ASSENT = lazy_regex(
    r"(?:Sure(?: thing)?|Certainly|Of course|Absolutely)[!,.:]\s++|The (?:\w+ )?translation (?:is|would be) "
)
# What joins a repeated source to its translation.
ECHO = _phrases(
    rf"[\"”*]*+(?:\s*+(?:→|->|=>)|[ \r]*+\n\s*+(?:{_LANGUAGE}|{_TRANSLATION}\w*+|target)\s?[:：]"
    rf"| (?:in {_LANGUAGE} (?:is|would be)|translates (?:to|as)):?)\s*+"
)
LABEL = _phrases(
    rf"[\s*#]*+(?:[^\s:：]{{1,20}} )?[^\s:：]{{0,6}}?{_TRANSLATION}\w{{0,8}}(?: \S++){{0,2}}[\s*]*+$",
    rf"[\s*#]*+(?:(?:in )?(?:\w+ )?{_LANGUAGE}(?: \(\w+\)| version)?|output|answer)[\s*]*+$",
)
NOTE_LABEL = _phrases(rf"[\s*_>(\[（※-]{{0,9}}+{_NOTE}[*_]{{0,2}}\s?[:：]")
SOURCE_NOTE = _phrases(
    r"\b(?:note|n\.?b|notice|hint|tip|warn|caution|attention|important|remark|remember|beware)"
)
SIGN_OFF = _phrases(
    r"[\s*_(]{0,9}+(?:(?:please )?let me know|i hope (?:this|that)|hope (?:this|that) helps|feel free to"
    r"|would you like|if you(?: need|['’]d like| want)|is there anything|(?:please )?note that"
    r"|i(?:['’]ve| have)? (?:kept|left|used|preserved|translated)|this translation|the placeholders?\b"
    r"|alternatively,)"
)
# In the target language these may as well be the translation, so they need more evidence.
LOCAL_SIGN_OFF = _phrases(
    r"(?:ich hoffe|lass(?:en sie)? (?:es )?mich wissen|j['’]espère|n['’]hésitez pas|espero que|avísame|spero"
    "|fammi sapere|ik hoop|mam nadzieję|надеюсь|дайте знать|希望|如[需有果]|ご不明|お役に)"
)

# Every refusal holds one of these, which are quick to look for. The patterns below then decide.
_ENGLISH_HINTS = "I |I'|I’|AI|lease |ould you|t seems|t looks|ranslat|olic"
_LOCAL_HINTS = {
    "de": "kann", "fr": "peux|puis ", "es": "pued", "ca": "puc |pued", "pt": "posso", "it": "posso",
    "nl": "kan ", "sv": "kan ", "da": "kan ", "nb": "kan ", "pl": "mogę", "cs": "emohu|emůžu", "ru": "е могу",
    "uk": "е можу|е могу", "ro": "pot ", "hu": "tudom", "fi": "voi ", "el": "μπορώ", "vi": "không thể",
    "tr": "emem|amam|emiyorum", "id": "dapat me|bisa me", "zh": "无法|無法|不能", "ja": "できません|かねます",
    "ko": "수 없", "ar": "يمكنني|ستطيع", "he": "יכול", "hi": "सकत", "th": "สามารถ",
}  # fmt: skip
_ANY_LOCAL_HINT = lazy_regex("|".join(dict.fromkeys(_LOCAL_HINTS.values())))


@lru_cache(maxsize=512)
def refusal_hints(tag: str) -> re.Pattern[str]:
    """Those of English and of the tag's language; those of all languages where it has none."""
    local = _LOCAL_HINTS.get(tag.partition("-")[0]) or _ANY_LOCAL_HINT.pattern
    return re.compile(f"{_ENGLISH_HINTS}|{local}")


def local_inability(text: str) -> re.Match[str] | None:
    """The pattern is slow, and the hint that led here may have been the I of "API"."""
    return _LOCAL_INABILITY.search(text) if _ANY_LOCAL_HINT.search(text.lower()) else None


ENGLISH_REFUSAL = _phrases(
    r"\bI(?: can(?: ?not|['’]t)| won['’]t| will not| must decline|(?: am|['’]m) (?:unable|not able)"
    r"| do(?: not|n['’]t) feel comfortable)(?: be able)?(?: to)?"
    r" (?:help|assist|translat|provide|comply|fulfil|process|generate|produce|do th|continue|engage)",
    r"^\W*+(?:as an AI\b|(?:unable to|cannot) translate)",
    r"\bviolates? (?:\S++ ){0,3}(?:content|usage|safety) polic",
)
ASKS_FOR_TEXT = _phrases(
    r"\b(?:please|could you(?: please)?) (?:provide|share|paste|send) (?:me (?:with )?)?"
    r"the (?:\w++ )?(?:text|sentence|content)",
    r"^\W*+it (?:seems|looks like) (?:that )?you(?:r message)?\b",
)
# "I cannot", in the first person singular: software and news rarely speak so, and chat models do.
_LOCAL_INABILITY = _phrases(
    r"(?:kann ich|ich kann)\b[^.!?]{0,80}\b(?:nicht|kein)|\bje ne (?:peux|puis)\b",
    r"\bnie mogę|\bnem(?:ohu|ůžu)\b|\bno (?:puedo|puc)\b|\bn(?:ão|on) posso\b",
    r"(?:ik kan|kan ik|j[ae]g kan|kan j[ae]g)\b[^.!?]{0,80}\b(?:niet|inte|ikke)\b",
    r"\bне мо[гж]у\b|\bnu pot\b|\bnem tudom\b|\ben voi\b|δεν μπορώ|(?:emem|amam|emiyorum)\b",
    r"saya tidak (?:dapat|bisa)|tôi không thể|我(?:[无無]法|不能)|(?:抱歉|对不起|對不起)\W?(?:[无無]法|不能)",
    r"申し訳[^。]{0,80}(?:できません|かねます)|お手伝いできません|죄송[^.]{0,80}수 없|لا (?:يمكنني|أستطيع)",
    "(?:אני לא|איני) יכול|नहीं कर सकत[ाी]|ฉันไม่สามารถ",
)
HELPING = _phrases(
    r"helfen|aider|a[yj]ud|aiut|helpen|hj[äæe]lp|pomóc|pomoc[it]|помочь|допомогти|ajut|segíteni|auttaa|βοηθήσω|yardım",
    "membantu|giúp|[协協帮幫]助|手伝い|도와|مساعد|לעזור|मदद|सहायता|ช่วย",
)
# What an English source may say that is rightly rendered as "I cannot help".
DECLINES = _phrases(
    r"sorry|apolog|afraid|help|assist|\baid|unable|refus|declin|beyond|cannot|n['’]t\b|\b(?:not?|never|nothing)\b"
)
