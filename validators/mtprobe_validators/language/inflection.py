"""How words inflect, language by language: enough to know a regular form without loading a dictionary.

Patterns apply to folded words (see `words.fold`). Irregular forms are left to `dictionary`.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from mtprobe_validators.language.tags import language_of


@dataclass(frozen=True, slots=True)
class Grammar:
    """A form of a word is one of its stems, after any `clitics` and before any of its `endings`.

    The word itself is a stem. Each of `stems` makes another: `pattern>replacement`, with
    `>endings` after it where that stem takes only some. `infinitive` is the ending of a verb as cited.
    """

    endings: str = ""
    stems: str = ""
    clitics: str = ""
    infinitive: str = ""
    conjugation: str = r"\w{1,7}"
    # Changes in the root of a verb, as `pattern>replacement`.
    roots: str = ""
    separable: str = ""
    # Accents that come, go or move as a word inflects. The patterns above are written without them.
    accents: str = ""
    compounds: bool = False
    shortest_stem: int = 3
    # False for the fallback, whose matches can satisfy a glossary but are too loose to accuse with.
    known: bool = True

    def stems_of(self, word: str) -> Iterator[tuple[str, str]]:
        """Each stem, with the pattern of the endings that it takes."""
        if len(word) >= self.shortest_stem:
            yield word, f"(?:{self.endings})?"
        for rule in self.stems.split():
            pattern, replacement, *endings = rule.split(">")
            stem, changes = re.subn(pattern, replacement, word, count=1)
            if changes and len(stem) >= self.shortest_stem:
                yield stem, endings[0] if endings else f"(?:{self.endings})?"
        if root := self.verb_root(word):
            yield root, self.conjugation
            for pattern, replacement in (rule.split(">") for rule in self.roots.split()):
                yield re.sub(pattern, replacement, root, count=1), self.conjugation

    def levelled(self, word: str) -> str:
        if not self.accents:
            return word
        return "".join(
            unicodedata.normalize("NFD", char)[0] if char in self.accents else char for char in word
        )

    def verb_root(self, word: str) -> str | None:
        ending = re.search(f"(?:{self.infinitive})$", word) if self.infinitive else None
        return word[: ending.start()] if ending and ending.start() >= max(self.shortest_stem, 2) else None


_ENGLISH = Grammar(
    "s",
    "(s|x|z|ch|sh|o)$>\\1>es (?<=[^aeiou])y$>i>es fe?$>v>es is$>>es ies$>y> (?<=[sxh])es$> (?<=[^sui])s$>",
)
_GERMAN = Grammar(
    "e[mnrs]?|ern|n|ns|s|nen|se[ns]?",
    "(?:[oa]|um|us)$>>en (?<=...)e$>>|e[mnrs] (?<=....)e[nrs]$>>|e[mnrs]? "
    "(?<=e)n$> (?<=e[lr])n$> (?<=...)s$> "
    "a(?=u?[^aeiou]+(?:e[lrn])?$)>ä>e|en|er|ern|n| o(?=[^aeiou]+(?:e[lrn])?$)>ö>e|en|er|ern "
    "(?<![ae])u(?=[^aeiou]+(?:e[lrn])?$)>ü>e|en|er|ern",
    infinitive="en|(?<=e[lr])n",
    conjugation="|e|e?st|e?t(?:e[mnrs]?)?|end(?:e[mnrs]?)?",
    clitics="ge",
    separable="herunter|hinzu|zurück|weiter|hoch|fest|frei|fort|nach|dar|auf|aus|bei|ein|her|mit|vor|"
    "ab|an|um|zu",
    compounds=True,
)
_DUTCH = Grammar(
    "s|e|en|n|ën|eren|[tp]?jes?",
    "([aeou])\\1([^aeiou])$>\\1\\2>en? ([^aeiou])$>\\1\\1>en? f$>v>en? s$>z>en? heid$>heden> "
    "(?<=....)(?:en|s)$> "
    "([^aeiou])\\1en$>\\1>|t|[dt]en? (?<![aeiou])([aeou])([^aeiou])en$>\\1\\1\\2>|t|[dt]e?n?",
    infinitive="en",
    conjugation="|t|d|[dt]en?|ende?",
    clitics="ge",
    separable="terug|door|aan|bij|toe|uit|af|in|op",
    compounds=True,
)
_NORDIC = Grammar(
    "(?:[aeo]?r(?:n[ae]|ne)?|e?n[ae]?|e?t|[ae]|ane|an)?s?",
    "[ae]$> e([lnr])$>\\1 ([^aeiou])$>\\1\\1 (?<=...)[aeo]r$>",
    compounds=True,
)
_SPANISH = Grammar(
    "e?s",
    "o$>>as? (?<=or)$>>as? (?<=es)$>>as? z$>c>es (?<=...)e?s$> (?<=..e)s$>",
    infinitive="[aei]r(?:se)?",
    conjugation="(?:[aeoi]|[ae][ns]|[aei]mos|[ai]d[oa]s?|(?:a|ie)ndo|[aei]r(?:a[ns]?|on|ia)?|io)"
    "(?:[smt]e)?(?:l[oae]s?)?",
    roots="e(?=[^aeiou]+$)>ie o(?=[^aeiou]+$)>ue e(?=[^aeiou]+$)>i eg$>ij z$>c c$>qu g$>gu g$>j u$>uy",
    accents="áéíóú",
)
_PORTUGUESE = Grammar(
    "e?s",
    "o$>>as? ão$>>ões|ães m$>n>s l$>>is el$>éis> il$>>is|eis ões$>ão> (?<=...)e?s$>",
    infinitive="[aei]r",
    roots="c$>qu g$>gu ç$>c g$>j e(?=[^aeiou]+$)>i",
    conjugation="[aeoáêi]|[ae][ms]|[aei]mos|[ai]d[oa]s?|[aei]ndo|[aei]r(?:á|ão|am|em)?|[oei]u",
)
_CATALAN = Grammar(
    "s|os|es|a",
    "a$>>es ca$>qu>es ga$>gu>es ça$>c>es (?<=[aeiou])$>>ns (?<=...)s$> (?<=...)es$>a>",
    infinitive="[aei]r|re",
    conjugation="[aeio]|[ae][nsu]|[ai](?:t|ts|da|des)|[aei]nt|i[mu]|eix(?:en|i)?|[aei]r(?:a|an)",
    roots="c$>qu g$>gu ç$>c j$>g",
    accents="àèéíïòóú",
)
_FRENCH = Grammar(
    "[sx]|es?",
    "ai?l$>aux> aux$>al> (?<=...)[sx]$> f$>v>es? eu[xr]$>eus>es? "
    "teur$>tric>es? er$>èr>es? ([lnt])$>\\1\\1>es?",
    infinitive="er|ir|re",
    roots="[eé](?=[^aeiou]+$)>è ([lt])$>\\1\\1 y$>i c$>ç",
    conjugation="e[sz]?|ent|e?ons|ée?s?|e?ant|e?ai[st]|[ei]?r(?:a|ez|ont)|i[est]?|iss(?:ez|ent|ons)|ue?s?",
)
_ITALIAN = Grammar(
    "",
    "o$>>[iae] a$>>[ei] e$>>i io$>i> ([cg])[oa]$>\\1h>[ie] ([cg])ia$>\\1>e i$>>[oe]",
    infinitive="[aei]r(?:e|si)",
    conjugation="h?(?:[aeio]|[ao]no|iamo|[aiu]t[oaie]|[ae]ndo|[aei]r(?:à|anno)?|isc[eio])(?:l[oaie]|[st]i)?",
)
_ROMANIAN = Grammar(
    "u?l(?:ui)?|uri(?:le|lor)?|[ei]?(?:le|lor)|[aăei]|i?i(?:le|lor)?|ei|ua",
    "[ăeua]$> ie$>i t$>ț>i\\w* d$>z>i\\w* s$>ș>i\\w* are$>ăr>i\\w*",
)
_POLISH_CASES = "[aąeęiouy]|i?(?:ów|om|ami|ach|em|owi|owie|e|a|u)|i?(?:ego|emu|ej)|[iy](?:m|mi|ch)|mi"
_POLISH = Grammar(
    _POLISH_CASES,
    "i?[aeoyi]$> um$> i?e([kcłńr])$>\\1 ó(.)$>o\\1 ą(.)$>ę\\1 ść$>ści ń$>ni ć$>ci "
    "r[ao]?$>rz>[ey] st[ao]?$>ści>e? "
    "t[ao]?$>ci>e? d[ao]?$>dzi>e? k[ai]?$>c>[ey] ga$>dz>e sł[oa]?$>śl>e ł[oa]?$>l>e (?<=[^aeiouy])k[ao]$>ek>",
    infinitive="ować|[aeiy]ć|ąć",
    conjugation="|(?:uj|ow[a]|[aeiyąę]|on)\\w{0,5}",
)
_CZECH = Grammar(
    "[aáeéěiíouůyý]|[eěoií]m|[áůý]m|[aeěáíýo]ch|[aeěíýá]?mi|ou|ov[ié]?|[éí](?:ho|mu)|ej|i[aeu]|iam|iach",
    "[aáeéěíoyý]$> [eo]([kcňl])$>\\1 ů(.)$>o\\1 k[ao]?$>c>[ei]|ích r[a]?$>ř>[ei] h[a]?$>z>e|ích "
    "(?<=[^aeiouy])k[ao]$>ek>",
    infinitive="ova[tť]|[aeěií][tť]|nout",
    conjugation="|te|(?:uj|ov|[aáeěiíí])\\w{0,5}",
)
_SOUTH_SLAVIC = Grammar(
    "j?(?:[aeiou]|[oe]m|[ai]ma|[oei]g?a|[oe]g|oj|i[hm]|a[hm]|[ai]mi|[oe]v(?:[aei]|ima)?)"
    "|[аеиоу]|[ое]м|[аи]ма|[ое]г|ој|и[хм]|[ое]в(?:[аеи]|има)",
    "[aeioаеио]$> [ae]([kcr])$>\\1 а([кцр])$>\\1 ka?$>c>i|ima ка?$>ц>и|има",
    infinitive="[aei]ti|[аеи]ти",
)
_RUSSIAN = Grammar(
    "[аеиоуыьюяй]|[оеая]м|[ое][вй]|[аяыи]ми?|[аяыи]х|[ое](?:го|му)|[ое]ю|ью|ая|яя|ую|юю|[оеыи]е|[ыи]й",
    "[аеиоыьяй]$> (?:[ыио]й|ая|яя|[оеыи]е)$> [ое]([кцнл])ь?$>\\1 (?<=[^аеиоуыяй])([кн])[аои]$>о\\1> "
    "[йь]?к[аи]$>ек> мя$>мен",
    infinitive="(?:ова|[аеиыя])ть(?:ся)?",
    conjugation="(?:[аеиуюяьыл]|ова)\\w{0,6}",
)
_UKRAINIAN = Grammar(
    "[аеєиіїоуьюяй]|[оеєая]м|[ії]в|[оеє]ві|[аяиі]ми?|[аяиі]х|ь?о(?:го|му|ї)|[оеє]ю|[иіе]й|ў|[ыэ]|[ао]ў",
    "[аеиіоьяйы]$> [иі]й$> [ое]([кцн])ь?$>\\1 і(.)ь?$>о\\1 і(.)ь?$>е\\1 ка$>ц>і "
    "га$>з>і (?<=[^аеиіоу])ка$>ок> ння$>нь>",
    infinitive="(?:ува|[аиія])ти(?:ся)?",
)
_BULGARIAN = Grammar(
    "[аяъ]т?|(?:[аеиоя]|[ое]ве|ови|ища|ия)(?:т[аео]?)?|т[аео]|от",
    "[аеояй]$> [еъ]([нлрк])$>\\1 к$>ц>и(?:те)?",
)
_GREEK = Grammar(
    "[αεηιοωυ]{1,2}[σν]?|σ|τ(?:[αο]σ?|ων)",
    "[αηοι]σ?$> ει?σ$>",
    infinitive="ω",
    accents="άέήίόύώ",
)
_BALTIC = Grammar(
    "i?(?:[aąāeęėēiįīouųūy]{1,2}(?:s|m|ms|mis|je|se|j)?|s|iem|ām|ēm|īm)",
    "(?:i?[au]s|[iy]s|[aeėsšiao])$> t(?:is|ė|as)$>č d(?:is|ė)$>dž",
    infinitive="ti|[āēī]t",
)
_FINNISH = Grammar(
    "(?:[ij]|[oö][ij])?(?:[aä]|t|n|[aeiouyäö]n|h[aeiouyäö]n|[dt]t?en|t?t[aä]|n[aä]|s[st][aä]|l[lt][aä]|lle|ks[ie]|seen|siin|[aeiouyäö])?"
    "(?:ni|si|ns[aä]|mme|nne|[aäe]n)?(?:kin|k[oö]|k[aä]{2}n)?",
    "[aäi]$> i$>e s$>ks s$>kse nen$>s nen$>se e$>ee ([kpt])\\1([aeiouyäö])$>\\1\\2 ([kpt])\\1[aä]$>\\1 "
    "(?<=[aeiouyäöh])t([aeiouyäö])$>d\\1 ([nlr])t([aeiouyäö])$>\\1\\1\\2 nk([aeiouyäö])$>ng\\1 "
    "([kpt])e$>\\1\\1ee in$>im in$>ime ([uy])s$>\\1de ([uy])s$>\\1te ([aä])s$>\\1\\1 kset$>ks kset$>s t$>",
    compounds=True,
)
_ESTONIAN = Grammar(
    "[aeiu]?(?:d|t|[dt]e|s?id|i)?(?:s|st|sse|l|lt|le|ks|ni|na|ta|ga)?(?:[gk]i)?",
    "[aeiu]$> ne$>se ne$>s ([kpt])\\1$>\\1",
    infinitive="ma",
    compounds=True,
)
_HUNGARIAN = Grammar(
    "(?:[aeoö]?[kmd]|j?[aeáé]i?(?:[mdk]|nk)?|j?[uü]n?k|i)?"
    "(?:[aeoö]?t|b[ae]n?|b[óő]l|r[ae]|[rt][óő]l|n[aeáé][kl]|h[oeö]z|[oeö]?n|ig|ért|ként|\\w[aeáé]l?|é)?",
    "a$>á e$>é [oeö]([lmrgk])$>\\1 é(.)$>e\\1 á(.)$>a\\1 ó$>a>j?[aái]\\w* ő$>e>j?[eéi]\\w*",
    compounds=True,
)
_TURKIC = Grammar(
    "(?:l[ae]r|[iuü]?[mn](?:[iuü]z)?|[syn]?[iuü]|[yn]?[aeə]|n?[dt][aeə]n?|n?[iuü]n|y?l[aeə]|lər|ki|[dt][iuü]r|l[iuü]|s[iuü]z){1,5}",
    "p$>b ç$>c t$>d k$>ğ k$>g k$>y q$>ğ (?<=..)[iuü]([lmnrz])$>\\1 l[ae]r$>",
    infinitive="m[aeə][kq]",
    conjugation="\\w{0,12}",
    shortest_stem=2,
)
_ARABIC = Grammar(
    "(?:ات|ان|ين|ون|ي|ية|ة|ا|تان|تين)?(?:ه|ها|هم|هما|هن|ك|كم|كما|ي|نا)?",
    "^ال> ة$>ت ة$> ^ال(.+)ة$>\\1 ^ال(.+)ة$>\\1ت ات$> "
    # The commonest patterns of broken plurals.
    "^(.)(.)(.)$>\\1\\2و\\3 ^(.)(.)(.)$>ا\\1\\2ا\\3 "
    "^(..)([^اوي][^ة])ة?$>\\1ا\\2 ^(..)(.)[اوي](.)$>\\1ا\\2ي\\3 "
    "^(..)[اي](.)ة$>\\1ائ\\2 ^(.)ا(..)ة?$>\\1وا\\2 "
    "^(..)[اي](.)$>ا\\1\\2ة ^(..)ا(.)$>\\1\\2",
    clitics="[وف]?(?:[بك]?ال|لل|[بكل])?",
    shortest_stem=2,
)
_HEBREW = Grammar(
    "ימ|ות|יות|י|ת|ה|ית|יימ|(?:ות)?י?(?:כ|ו|ה|נו|כמ|כנ|המ|מ)",
    "ה$>ת [הת]$> ^(.)ו(..)$>\\1\\2 (?:ימ|ות)$> ^ה(?=...)> "
    # A doubled yod is single before the plural, and optional elsewhere.
    "ייה$>י (?<!י)יה$>יי יות$>יי>[הת] (?<=..)ה$>א>ות (?<=..)א$>>ות",
    clitics="ו?(?:כש|ש)?(?:מ?ה|[בכלמ])?",
    shortest_stem=2,
)
_PERSIAN = Grammar("(?:ها|ان|ات)?ي{0,2}(?:م|ت|ش|مان|تان|شان|اي)?", shortest_stem=2)
_HINDI = Grammar(
    "ों|ें|ओं|एँ|एं|ो",
    "ा$>>े|ों|ी ी$>ि>याँ|यां|यों ू$>ु>ओं",
    infinitive="ना",
    shortest_stem=2,
)
_MALAY = Grammar(
    "(?:kan|an|i)?(?:nya|mu|ku|lah)?",
    "^s>meny ^t>men ^p>mem ^k>meng ^meny>s ^men(?=[aeiou])>t ^mem(?=[aeiou])>p ^me(?:ng|m|n)?>",
    clitics="me(?:ng|m|n)?|di|ber|ter|se",
)
_KOREAN = Grammar(
    "들?(?:이|가|은|는|을|를|의|에|에서|에게|께|으?로|으?로[서써]|와|과|도|만|부터|까지|처럼|보다|마다|이?나|이?라[고는면]?|별)?"
    "(?:는|도|의|만)?|[하합했할한해함되됩됐될된돼됨입이인]\\w*",
    "(?<=..)[하되]다$> (?<=..)하기$>",
    compounds=True,
    shortest_stem=1,
)
_JAPANESE = Grammar(compounds=True, shortest_stem=2)
_ISOLATING = Grammar()
_UNKNOWN = Grammar(
    "\\S{1,9}",
    "(?<=...)[aeiouyаеиоыяაეი\u0900-\u0dff]$> (?<=....)..$>>\\S{1,5} (?<=...)ம்$>",
    known=False,
)

_GRAMMARS = {
    language: grammar
    for languages, grammar in (
        ("en", _ENGLISH),
        ("de gsw lb", _GERMAN),
        ("nl af fy", _DUTCH),
        ("sv da nb nn no", _NORDIC),
        ("es ast", _SPANISH),
        ("pt gl", _PORTUGUESE),
        ("ca", _CATALAN),
        ("fr", _FRENCH),
        ("it", _ITALIAN),
        ("ro", _ROMANIAN),
        ("pl", _POLISH),
        ("cs sk", _CZECH),
        ("hr sr bs sl", _SOUTH_SLAVIC),
        ("ru", _RUSSIAN),
        ("uk be", _UKRAINIAN),
        ("bg mk", _BULGARIAN),
        ("el", _GREEK),
        ("lt lv", _BALTIC),
        ("fi", _FINNISH),
        ("et", _ESTONIAN),
        ("hu", _HUNGARIAN),
        ("tr az", _TURKIC),
        ("ar", _ARABIC),
        ("he", _HEBREW),
        ("fa", _PERSIAN),
        ("hi", _HINDI),
        ("id ms", _MALAY),
        ("ko", _KOREAN),
        ("ja", _JAPANESE),
        ("zh yue vi th lo km my", _ISOLATING),
    )
    for language in languages.split()
}


def grammar_of(tag: str) -> Grammar:
    return _GRAMMARS.get(language_of(tag), _UNKNOWN)


def is_slavic(lang: str) -> bool:
    return lang[:2] in ("ru", "uk", "be", "bg", "pl", "cs", "sk", "sl", "hr", "sr")
