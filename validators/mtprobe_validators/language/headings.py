"""What people write at the head of a glossary's columns, and in a cell that holds no term."""

import re

# Without case, spaces or punctuation.
_HEADINGS = {
    "source": (
        "source src sourceterm sourcetext sourcesegment term original quelle quelltext "
        "ausgangstext ausgangssprache quellsprache begriff terme textesource "
        "languesource origen fuente término origem termo origine sorgente termine bron "
        "brontekst źródło termin zdroj källa kaynak источник оригинал исходныйтекст "
        "термин 原文 源文 源语言 원문"
    ),
    "target": (
        "target tgt trg targetterm targettext targetsegment translation required "
        "preferred ziel zieltext zielsprache übersetzung cible textecible languecible "
        "traduction destino traducción tradução destinazione traduzione doel doeltekst "
        "vertaling cel tłumaczenie cíl překlad mål översättning hedef çeviri перевод 訳文 "
        "訳語 译文 譯文 目标语言 번역 번역문"
    ),
    "explanation": (
        "definition description meaning explanation comment comments note notes context "
        "example beschreibung bedeutung erklärung kommentar définition definición "
        "descripción definição definizione definitie definicja definice определение "
        "описание 定義 定义 정의"
    ),
}
HEADINGS = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}

NO_TERM = re.compile(
    r"[-–—?./]+|#?n[/.] ?[ad]\.?|tb[adc]|todo|#(?:ref!|value!|name\?|nv)|k\. ?a\."
    r"|[(\[<](?:none|empty|blank)[)\]>]|not (?:applicable|available)",
    re.IGNORECASE,
)
KEEP_AS_IT_IS = re.compile(
    r"[(\[<]?(?:dnt|do(?: not|n['’]t) translate|keep (?:in english|as is)"
    r"|nicht übersetzen|ne pas traduire|no traducir)[)\]>]?",
    re.IGNORECASE,
)
