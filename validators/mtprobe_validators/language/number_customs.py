"""Habits of single languages in writing numbers, clocks and calendars, which CLDR does not record."""

import re

from mtprobe_validators.patterns import lazy_regex

# Territories whose writers use the point and the comma alike; and Arabic, whose countries differ.
BOTH_DECIMAL_SIGNS = ("CH", "LI", "ZA", "ar")
SLASH_AS_DECIMAL_SIGN = ("fa",)
# A capital letter is no sign of a name in these.
CAPITALISED_NOUNS = ("de", "lb")
# "am" is a preposition in these, and no half of the day.
AM_IS_A_WORD = ("de", "lb", "cy", "gd")
# Month names that never inflect, and are other words in lower case: "may", "march".
FIXED_MONTH_NAMES = ("en",)
# These count the hours from dawn and dusk: Swahili `saa 12` is six o'clock.
OWN_CLOCK = ("sw", "am", "ti", "th")
# "Half ten" is 9:30 in these.
HALF_BEFORE_THE_HOUR = re.findall(r"\w+", "af ca cs da de et fi hu id is lt lv nb nl nn no pl ru sk sl sv uk")
# Where the everyday words for parts of the day are known, so that their absence means something.
DAY_PERIODS_KNOWN = ("en", "de", "fr", "it", "es", "pt", "nl", "ru", "uk", "pl", "tr", "zh", "ja", "ko")
# The last scale word goes unsaid: 1万5 is 15,000. Japanese and Korean may also mean 10,005.
LAST_SCALE_IMPLIED = ("zh", "yue")
# "Over" and "and", which may stand inside a number: 30多万, ۲ هزار و ۵۰۰.
BEFORE_SCALE = "-多余餘여"
BETWEEN_TERMS = "و"
# Where people count in lakh and crore.
LAKH_TERRITORIES = ("IN", "BD", "PK", "NP", "LK", "MM")
# These borrow "million" and "billion", and have no settled spelling for them.
BORROWED_SCALES = re.findall(r"\w+", "am as gu ha km kn lo ml mr my ne or pa ps sd si so ta te ti ur yo zu")
# The 15th century is the Quattrocento, or `fjortonhundratalet`.
NAMED_CENTURIES = ("it", "sv", "da", "nb", "nn", "no")
# Languages whose spell-out rules CLDR files under another name.
SPELLED_AS = {"nb": ("no",)}
# Ordinals that are far more often another word.
NOT_ORDINALS = {"en": ("second",)}

# One-letter and word-like symbols that running text uses far more often for something else.
NOT_UNITS = lazy_regex(
    r"[acdjyAдгнвr]\.?|in|an|na|on|to|da|de|di|le|la|se|en|et|el|al|do|по|pt|tn|ha|st|से|['`]"
)
# Korean "article 79" and "as much as 10".
NOT_SCALES = lazy_regex(
    r"(?:(?<=제\d)|(?<=제\d\d)|(?<=제\d{3}))조|(?<=버전 \d)만|만큼|조(?:에|의|를|는|항|각|건)"
)
# Syllables that, after a space, may begin any word.
DOUBTFUL_SCALES = lazy_regex(" [가-힣]| พัน")
HAN_IDIOMS = lazy_regex("十分|千万|千萬|万一|萬一|第三[方者]|四[角捨舍]|三角|.{1,2}[進进]|二维|二重|百科")

BUDDHIST_ERA = 543
BUDDHIST_LANGUAGES = ("th", "lo", "km")
SOLAR_HIJRI_LANGUAGES = ("fa", "ps")
SOLAR_HIJRI_OFFSETS = (621, 622)
# The year before the first of each era.
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867, "民國": 1911, "民国": 1911}
FIRST_OF_ERA = lazy_regex(f"(?<={'|'.join(ERAS)})元(?=年)")
# Calendars whose dates are not converted here: the year of their beginning, and their years to one of ours.
_HIJRI = (621.57, 1.030684)
OTHER_CALENDARS = {
    **dict.fromkeys(("ar", "fa", "ps", "ur", "ms", "id"), _HIJRI),
    **dict.fromkeys(("am", "ti"), (7.7, 1)),
    "bn": (593.3, 1),
    "he": (-3760.3, 1),
    "hi": (-56.7, 1),
    "my": (638.3, 1),
    "ne": (-56.7, 1),
}
# Those of them in which everyday dates are given too.
OTHER_MONTHS = ("fa", "ps", "am", "ti", "ne")

# The words below are looked for in the source, which is most often English.
ROUGHLY = lazy_regex(
    r"(?:\b(?:about|around|some|roughly|nearly|almost|approx\w*\.?|etwa|rund|ca\.|environ|unos|около)|~) $"
)
EXAMPLE = lazy_regex(
    r"\b(?:e\. ?g\b|eg\b|ex[.:]|examples?\b|for instance|such as|like\b|format\b|z\. ?b\.|beispiel|exemple"
    r"|ejemplo|esempio|exemplo|например)|例"
)
STREET_ADDRESS = lazy_regex(
    r"\b(?P<house>\d{1,5})[a-z]? (?P<street>(?:[a-z]{1,20}\.? ){1,3})"
    r"(?:street|st|avenue|ave|road|rd|lane|drive|boulevard|blvd|way)\b[^\n]{0,48}"
)
STOCK_ADDRESS = lazy_regex(r"1234?5? |\w+ (?:main|any|example|sample|fake) ")
# Numbers that are kept for fiction, or plainly made up.
STOCK_TELEPHONE = lazy_regex(r"555|12345|7700900")
ORDINAL_ENDING = lazy_regex(r"(?:st|nd|rd|th)\b")
# What follows "sixty" in "sixty-fourth". Nor need "thirty-second" be a duration.
ORDINAL_DIGIT = lazy_regex(r"(?i)[ -](?:first|second|third|(?:four|fif|six|seven|eigh|nin)th)\b")
CENTURY = lazy_regex(r"(?:st|nd|rd|th)[ -]centur")
# Countries differ on which floor is the first.
FLOOR = lazy_regex(r"\S{0,3}[ -](?:floor|store?y)\b")
# "More than 2" is rightly "3 or more": the step from an open bound to a closed one, and words for the latter.
OPEN_BOUNDS = {
    1: lazy_regex(r"\b(?:(?:more|greater|longer|larger|older) than|over|above|exceeds?) $"),
    -1: lazy_regex(r"\b(?:(?:less|fewer|shorter|smaller|younger) than|under|below) $"),
}
CLOSED_BOUND = lazy_regex(
    r"以[上下内內]|이[상하내]|至少|最多|ขึ้นไป|mindestens|höchstens|oder mehr|au moins|ou plus|al menos|o más"
    r"|almeno|и более|не [бм][ое][лн]ее"
)
