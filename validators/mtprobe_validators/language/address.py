"""The forms in which a language addresses its reader, such as du and Sie, and the words that show them."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from mtprobe_validators.language.tags import language_of
from mtprobe_validators.patterns import lazy_regex


class Form(NamedTuple):
    """Lists of patterns for whole words, which match in any case outside `(?-i:…)`."""

    name: str
    anywhere: str
    # Imperatives, which inside a sentence may be another mood or a noun.
    opening: str = ""
    # Words that also mean "she", "their" or the like. They count where the source says "you" or "your".
    with_you: str = ""
    with_your: str = ""


class Mark(NamedTuple):
    form: str
    word: str
    # False if it counts only in a text that shows no other form.
    is_sure: bool


_INSIDE = r"(?<=[\w,]\s)"
_SENTENCE_END = r"(?=[。.!?！？])"
_FORMS = {
    "de": (
        Form(
            "du",
            r"du dich (?-i:dir)(?=\s\w) dein(?:e[mnrs]?)?",
            r"gib lies nimm sieh hilf (?:wähle|klicke|tippe|drücke|ziehe|beachte|besuche|kontaktiere)(?=\s)"
            r" versuche(?=\s(?:es|bitte))"
            r" (?<=bitte\s)(?:\w+(?:iere|prüfe)|versuche|warte|melde|lade|füge|starte)",
        ),
        Form("Sie", rf"{_INSIDE}(?-i:Sie|Ihnen|Ihr(?:e[mnrs]?)?)", "", "(?-i:Sie)", "(?-i:Ihr(?:e[mnrs]?)?)"),
    ),
    "nl": (Form("je", "je jij jou jouw jezelf"), Form("u", r"uw uzelf (?-i:u)(?=[\s?]) U(?=\s\w+t\s)")),
    "fr": (
        Form("tu", r"tu toi tes te ta t(?=['’]\w\w)", "choisis saisis réessa[iy]e fais", with_your="ton"),
        Form("vous", r"(?<!rendez-)vous votre vos vôtres? (?!chez|assez|rendez-vous)\w{3,}ez"),
    ),
    "es": (
        Form(
            "tú",
            "tú tus? te ti contigo tuy[oa]s? puedes quieres tienes estás deseas debes necesitas podrás has",
            r"haz inténtalo asegúrate (?<=favor\s)(?:\w+(?:ona|uce|esa|nta|era|ica)|elige|escribe|vuelve)",
        ),
        Form(
            "usted",
            r"usted (?<=¿)(?:desea|quiere|está\ssegur[oa])",
            "seleccione introduzca ingrese haga elija escriba pulse inténtelo intente asegúrese "
            "vuelva compruebe espere utilice verifique",
            with_your="sus?",
        ),
    ),
    "ca": (
        Form("tu", "tu teus? teva teves pots vols tens estàs"),
        Form(
            "vós",
            "vós vostr[ea] vostres podeu voleu teniu esteu heu",
            r"(?!escriu)\w{4,}[ei]u(?=\s(?:un|una|el|la)\s)",
        ),
        Form("vostè", "vostè"),
    ),
    "pt": (
        Form("tu", "tu teus? tuas? contigo podes queres tens estás desejas precisas deves"),
        Form(
            "você",
            r"você tem\s(?:a\s)?certeza",
            "selecione digite insira clique tente introduza verifique aguarde deseja",
            with_your="seus? suas?",
        ),
    ),
    "it": (
        Form(
            "tu",
            r"tu ti tu[oae] tuoi puoi vuoi hai devi desideri sei\ssicur[oa]",
            "inserisci scegli riprova fai",
        ),
        Form(
            "Lei",
            rf"{_INSIDE}(?-i:Lei|Su[oae]|Suoi)",
            r"inserisca scelga selezioni(?=\s(?:un|una|il|la)\s) riprovi clicchi faccia attenda "
            r"vuole desidera",
            with_your="su[oae] suoi",
        ),
        Form("voi", "voi vostr[oaie] potete volete avete dovete siete", "inserite scegliete"),
    ),
    "ro": (
        Form("tu", "tu tău tăi tale ta poți vrei ești dorești"),
        Form(
            "dumneavoastră",
            "dumneavoastră dvs vă pute[țţ]i dori[țţ]i ave[țţ]i sunte[țţ]i",
            r"\w{4,}[ae][țţ]i",
        ),
    ),
    "ru": (
        Form(
            "ты",
            r"ты теб[яе] тобой тво(?:[йяеёию]|е[йм]|его|ему|ём|и[хм]|ими) \w{2,}[еёи]шь(?:ся)?(?<!брешь)",
            "введи выбери нажми попробуй проверь укажи подожди добавь создай войди открой используй "
            "убедись повтори",
        ),
        Form("вы", r"вы вас вами? ваш\w{0,3} можете хотите", r"\w{2,}[ийь]те(?:сь)?"),
    ),
    "uk": (
        Form(
            "ти",
            r"ти тебе тобі тобою твій тво(?:[яєїю]|го|єї|їх|їми?|єму) можеш хочеш",
            "введи вибери обери натисни спробуй перевір вкажи зачекай",
        ),
        Form("ви", r"ви вас вами? ваш\w{0,3} можете хочете", r"\w{2,}[йь]те(?:с[яь])? \w{3,}іть"),
    ),
    "bg": (
        Form("ти", r"ти теб тво[йяеи]\w{0,2} можеш искаш"),
        Form("вие", r"вие вас ви ваш\w{0,3} можете искате", r"\w{2,}(?:ай|ей|е)те(?=\s)"),
    ),
    "pl": (
        Form(
            "ty",
            r"ty ciebie cię tobie tobą twój tw(?:oj[aąe]|oi(?:ch|mi?)|oje(?:go|j|mu)) "
            "możesz chcesz masz musisz jesteś",
            "wybierz wprowadź wpisz kliknij spróbuj podaj sprawdź",
        ),
        Form("Pan/Pani", rf"{_INSIDE}(?-i:Pan(?:a|u|em|i|ią)?|Państw(?:o|a|u|em))"),
    ),
    "cs": (
        Form(
            "ty",
            r"tě tebe tobě tvůj tv(?:oj[ei]|[áéý]|ého|ém|ou|ých) jsi můžeš chceš máš musíš",
            "zadej vyber zkus",
        ),
        Form("vy", r"vy vás vámi? váš vaš\w{1,4} jste můžete chcete máte musíte", r"\w{3,}[jrtlsňě]te(?=\s)"),
    ),
    "sk": (
        Form("ty", r"ťa teba tebe tvoj\w{0,3} môžeš chceš máš musíš", "zadaj vyber skús"),
        Form("vy", r"vy vás vám vami váš vaš\w{1,4} ste môžete chcete máte musíte", r"\w{3,}[jrsľ]te(?=\s)"),
    ),
    "sl": (
        Form("ti", r"tebe tebi tvoj\w{0,3} želiš moraš imaš"),
        Form("vi", r"vas vami? vaš\w{0,3} ste želite morate imate"),
    ),
    "hr": (
        Form("ti", r"tebe tebi tvoj\w{0,3} možeš želiš moraš imaš тебе твој\w{0,3} можеш желиш"),
        Form("vi", r"vas vama? vaš\w{0,3} ste možete želite morate imate вас вам ваш\w{0,3} можете желите"),
    ),
    "el": (
        Form("εσύ", "εσύ σου εσένα μπορείς θέλεις είσαι έχεις"),
        Form("εσείς", "εσείς σας εσάς μπορείτε θέλετε είστε έχετε"),
    ),
    "tr": (
        Form("sen", r"sen sen(?:in|i|den) sana m[iıuü]s[iıuü]n \w+(?:[ae]bilirsin|yorsun|m[ae]l[iı]s[iı]n)"),
        Form("siz", r"siz siz(?:in|i|e|den) \w+s[iıuü]n[iıuü]z \w{2,}[iıuü]n[iıuü]z(?:[iıuüae]n?|d[ae]n?)?"),
    ),
    "hu": (
        Form(
            "te",
            "te neked téged veled tiéd szeretnéd szeretnél akarod akarsz tudsz tudod",
            r"add válaszd válassz "
            "kattints próbáld írd",
        ),
        Form("Ön", r"ön ön(?:nek|t|nel|é|höz) szeretné", "adja válassza válasszon kattintson próbálja írja"),
    ),
    "fi": (
        Form("sinä", r"sinä sinu(?:n|a|lla|lle|lta) voit haluat(?:ko)? olet(?:ko)?"),
        Form("te", r"teidän tei(?:tä|llä|lle|ltä) voitte haluatte(?:ko)? olette(?:ko)?"),
    ),
    "et": (
        Form("sina", "sa sina sinu sul sulle sind soovid oled"),
        Form("teie", "te teie teil teile soovite olete"),
    ),
    "lt": (Form("tu", "tu tavo tau tave nori"), Form("jūs", "jūs jūsų jums jus galite norite")),
    "lv": (Form("tu", "tu tev tevi tav[saiu] vēlies"), Form("jūs", "jūs jūsu jums varat vēlaties")),
    "da": (Form("du", "du dig din dit dine"), Form("De", rf"{_INSIDE}(?-i:De|Dem|Deres)")),
    "id": (Form("kamu", "kamu kau (?:akun|sandi|perangkat|email|nama)mu"), Form("Anda", "anda")),
    "hi": (Form("तुम", r"तुम तुम्हें तुम्हार[ाीे]"), Form("आप", r"(?<!अपने\s)आप आपक[ाीेो] आपने")),
    "fa": (Form("تو", "تو"), Form("شما", r"شما کنید")),
}
# Their words are not set apart by spaces, so these patterns match anywhere.
_UNSPACED_FORMS = {
    "zh": (Form("你", "(?<!迷)[你妳](?!好)"), Form("您", "您")),
    "ja": (
        Form("です・ます", r"ま(?:す|せん|した|しょう) で(?:す|した) ください 下さい"),
        # A label or an option ends in the plain form in any style, so only a whole statement shows it.
        Form(
            "だ・である",
            rf"(?:だ|である|だった|[れっ]た|(?<![まで])した|[きれはがら]ない|できる|[てで]いる|がある|くれ|しろ)[よね]?{_SENTENCE_END}",
        ),
    ),
    "ko": (
        Form("존댓말", r"니다 니까(?=\?) 시오 [세어아해에예까나네]요"),
        Form(
            "반말",
            rf"(?:[한된는있없했었았이하]다|[했었았있없]어|[해하]라|해\s?줘|[이거]야|[할을]래){_SENTENCE_END}",
        ),
    ),
}
# A polite text uses these too, in its lists and quotations.
_QUOTED_FORMS = ("だ・である", "반말")
_SAME_FORMS = {"sr": "hr", "bs": "hr", "ms": "id"}
_PLEASE = "bitte|favor|пожалуйста|ласка|proszę|prosím|kérjük|kérlek|моля"
# `\w` leaves out the vowel signs of Devanagari.
_WORD_START, _WORD_END = r"[^\w/&.%$\u0900-\u0963]", r"(?![\w/=\u0900-\u0963])"
_YOU = lazy_regex(r"(?i)\byou\b")
_YOUR = lazy_regex(r"(?i)\byours?\b")
_SOMEONE_ELSE = lazy_regex(r"(?i)\b(?:its?|they|their|his|her|she)\b")


def marks_of_address(source: str, text: str, lang: str) -> list[Mark]:
    """One for each form that `text` shows. A word that the source has too is a name, or code."""
    marks, text = [], f"\n{text}"
    for name, sure, with_you, with_your in _patterns(lang):
        match = sure.search(text)
        if match and not (
            match[1] in source and match[1].isascii() and match[1] in re.findall(r"\w+", source)
        ):
            marks.append(Mark(name, match[1], name not in _QUOTED_FORMS))
        elif (with_you or with_your) and "ou" in source and not _SOMEONE_ELSE.search(source):
            cued = (
                each for each, cue in ((with_you, _YOU), (with_your, _YOUR)) if each and cue.search(source)
            )
            marks += [Mark(name, found[1], False) for each in cued if (found := each.search(text))][:1]
    return [mark for mark in marks if mark.is_sure] if marks[1:] else marks


def may_mix_forms(texts: Iterable[str], lang: str) -> bool:
    """A quick look at all the texts together. False means that no two of their marks differ in form."""
    whole = "\n\n".join(["", *texts])
    return sum(any(each and each.search(whole) for each in found) for _, *found in _patterns(lang)) > 1


@cache
def _patterns(
    lang: str,
) -> list[tuple[str, re.Pattern[str], re.Pattern[str] | None, re.Pattern[str] | None]]:
    """The first group of each is the word."""
    language = language_of(lang)
    if forms := _UNSPACED_FORMS.get(language):
        return [(form.name, re.compile(f"({'|'.join(form.anywhere.split())})"), None, None) for form in forms]
    after_please = "".join(rf"|(?<={word}\s)|(?<={word},\s)" for word in _PLEASE.split("|"))
    patterns = []
    for form in _FORMS.get(_SAME_FORMS.get(language, language), ()):
        verbs = "|".join(form.opening.split())
        # Few words are one of these, so that is asked before the many questions of what precedes them.
        openings = rf" (?=(?P<verb>{verbs}){_WORD_END})(?:^|(?<=[.!?:]\s){after_please})(?P=verb)"
        sure = _words(form.anywhere + (openings if form.opening else ""))
        cued = [_words(each) if each else None for each in (form.with_you, form.with_your)]
        patterns.append((form.name, sure, cued[0], cued[1]))
    return patterns


def _words(patterns: str) -> re.Pattern[str]:
    """With the character before the word: a pattern that opens with a plain class skips ahead to it."""
    return re.compile(rf"{_WORD_START}((?im:{'|'.join(patterns.split())})){_WORD_END}")
