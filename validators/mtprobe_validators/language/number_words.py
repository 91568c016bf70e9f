"""Everyday words that CLDR does not list. Forms are separated by `|`; the key `*` serves every language."""

from mtprobe_validators.language.measures import (
    CELSIUS,
    CENT,
    CROWNS,
    DAY,
    DOLLARS,
    FAHRENHEIT,
    HOUR,
    MINUTE,
    PERCENT,
    RUPEES,
)
from mtprobe_validators.patterns import lazy_regex

# By power of ten.
SCALES: dict[str, dict[int, str]] = {
    "*": {3: "k|K", 6: "M|mln|mio", 9: "B|bn|mld|mrd"},
    "en": {2: "hundred", 5: "lakh|lakhs|lac", 6: "m|mn", 7: "crore|crores|cr", 9: "b", 12: "tn"},
    "ar": {3: "ألفًا|الف", 6: "مليونا", 9: "بليون", 12: "تريليون"},
    "bn": {2: "শত|শো|শ", 5: "লক্ষ", 6: "মিলিয়ন", 9: "বিলিয়ন"},
    "de": {3: "Tsd.|Tsd", 6: "Mill."},
    "es": {9: "millardo|millardos"},
    "fi": {3: "tuhannen|tuhannelle|tuhanteen"},
    "hi": {2: "सौ", 3: "हजार", 5: "लाखों", 6: "मिलियन", 7: "करोड", 9: "बिलियन", 12: "ट्रिलियन"},
    "it": {12: "bilione|bilioni"},
    "ja": {2: "百", 3: "千"},
    "kn": {5: "ಲಕ್ಷ", 7: "ಕೋಟಿ"},
    "ko": {1: "십", 2: "백"},
    "ml": {5: "ലക്ഷം|ലക്ഷ", 7: "കോടി"},
    "ta": {5: "லட்சம்|லட்ச|இலட்சம்", 7: "கோடி"},
    "te": {5: "లక్ష|లక్షల|లక్షలు", 7: "కోటి|కోట్ల|కోట్లు"},
    "vi": {3: "ngàn", 4: "vạn", 9: "tỉ"},
    "yue": {2: "百"},
    "zh": {2: "百", 3: "千", 4: "万|萬", 8: "亿|億", 12: "兆"},
}

# CLDR stops at 10^12, but the false friends of "trillion" lie beyond: 10^15, 10^18, 10^21 and 10^24.
VAST_SCALES = {
    "en": "quadrillion quintillion sextillion septillion",
    "cs": "biliarda trilion triliarda kvadrilion",
    "da": "billiard trillion trilliard kvadrillion",
    "de": "Billiarde Trillion Trilliarde Quadrillion",
    "es": "billardo trillón|trillones trillardo cuatrillón|cuatrillones",
    "fi": "biljardi triljoona triljardi kvadriljoona",
    "fr": "billiard trillion trilliard quadrillion",
    "hu": "billiárd trillió trilliárd kvadrillió",
    "nb": "billiard trillion trilliard kvadrillion",
    "nl": "biljard triljoen triljard quadriljoen",
    "pl": "biliard trylion tryliard kwadrylion",
    "ru": "квадриллион квинтиллион секстиллион септиллион",
    "sv": "biljard triljon triljard kvadriljon",
}

_BYTES = {"kilo": "K", "mega": "M", "giga": "G", "tera": "T", "peta": "P"}
UNITS: dict[tuple[str, ...], str] = {
    (PERCENT,): "%|pct|per cent|pourcent|per cento|퍼센트|프로|بالمئة|في المئة|في المائة|फ़ीसदी|फीसदी",
    (CELSIUS,): "°C|° C|ºC|°С|° С|Celsius",
    (FAHRENHEIT,): "°F|° F|ºF|Fahrenheit",
    ("length-kilometer",): "kilometre|kilometres|公里|千米|キロ",
    ("length-meter",): "metre|metres|米",
    ("length-centimeter",): "centimetre|centimetres|センチ",
    ("length-millimeter",): "millimetre|millimetres|ミリ",
    ("length-mile",): "milles",
    ("length-inch",): '"|″',
    ("length-foot",): "′",
    ("area-square-meter",): "m2|qm|sq m",
    ("area-square-kilometer",): "km2|sq km",
    ("area-square-foot",): "sq. ft",
    ("volume-liter",): "l|L|litre|litres",
    ("volume-milliliter",): "ml|ミリ",
    ("mass-kilogram",): "kilo|kilos|公斤|キロ",
    ("mass-pound",): "lbs",
    ("mass-ton", "mass-tonne"): "ton|tons|tonne|tonnes",
    ("speed-kilometer-per-hour",): "kph|kmh",
    ("speed-mile-per-hour",): "miles an hour",
    (HOUR,): "h|hrs|hr",
    (MINUTE,): "mins",
    (DAY,): "日間|天",
    ("duration-month",): "ヶ月|カ月|ヵ月|ケ月|箇月",
    ("duration-second",): "s|secs",
    **{(f"digital-{name}byte",): f"{p}B|{p}iB|{p}io|{p}Byte|{name}byte" for name, p in _BYTES.items()},
    **{(f"digital-{name}bit",): f"{p}bit|{p}bps" for name, p in _BYTES.items() if name != "peta"},
    **{(f"digital-{name}byte", f"digital-{name}bit"): f"{name}bita" for name in ("kilo", "mega", "giga")},
    (CENT,): "¢|cent|cents|centimes|centavos|céntimos|centesimi|центов|セント|美分|센트",
    tuple(DOLLARS): "$|dollar|dollars|ドル|달러|دولار|डॉलर",
    ("USD",): "US$|$US|$ US|US $|U$S|U.S. dollars|美金",
    ("CAD",): "C$|CA$|$ CA|$CA|Can$",
    ("AUD",): "A$|AU$|$ AU",
    ("EUR",): "euro|euros",
    ("GBP",): "£|pounds sterling",
    ("JPY", "CNY"): "¥",
    ("JPY",): "yen|円|엔",
    ("CNY",): "yuan|RMB|元|块|위안",
    ("TWD", "HKD"): "元",
    ("KRW",): "원|ウォン",
    ("CHF",): "Fr.|francs",
    ("RUB",): "₽|руб.|руб|roubles",
    ("PLN",): "zł",
    ("TRY",): "₺|TL",
    ("THB",): "฿",
    ("UAH",): "₴|грн",
    tuple(CROWNS): "kr|kr.",
    tuple(RUPEES): "Rs|Rs.|rupee|rupees|रुपये|रुपए|रु.",
}
UNIT_PREFIXES: dict[tuple[str, ...], str] = {
    (PERCENT,): "百分之|ร้อยละ",
    (CELSIUS,): "摂氏|摄氏|攝氏|섭씨",
    (FAHRENHEIT,): "華氏|华氏|화씨",
    ("speed-kilometer-per-hour", "speed-mile-per-hour"): "時速|时速|시속|每小时|每小時",
}

# January to December, where a second set of names is in common use.
MONTHS = {
    "ar": "كانون الثاني|شباط|آذار|نيسان|أيار|حزيران|تموز|آب|أيلول|تشرين الأول|تشرين الثاني|كانون الأول",
    "de": "Jänner|Feber|Mrz",
    "en": "||||||||Sept",
}

# By the hours that they cover.
DAY_PERIODS: dict[tuple[int, int], str] = {
    (0, 12): "morning|morgen|früh|vormittag|matin|mañana|madrugada|manhã|mattin|ochtend|morgens|утра|ранку|"
    "rano|sabah|ö.ö|صباح|早上|早晨|清晨|今朝|새벽",
    (
        12,
        19,
    ): "afternoon|nachmittag|mittag|après-midi|pomeriggio|middag|дня|południu|öğleden sonra|ظهر|عصر|낮",
    (12, 24): "tarde|مساء|ö.s",
    (17, 24): "evening|abend|soir|sera|avond|вечера|вечора|wieczor|akşam|今晚|傍晚|晚|今夜|夕",
    (20, 29): "night|tonight|nacht|nuit|noche|noite|notte|ночи|nocy|gece|深夜|夜",
}
TENTHS = "折割成"
HOUR_MARKS = r"uhr\b|o'clock|uur\b|時(?!間|间)|时(?!间)|[点點][钟鐘]?|시(?!간)|बजे|น\."

# Words that announce a number which names something, and so is never reformatted.
LABEL = lazy_regex(
    r"(?:\b(?:v|ver|versions?|versión|versão|versione|versie|wersj\w|верси\w|release|build|firmware|sdk|api"
    r"|sections?|chapter|clause|article|paragraph|figure|fig|table|step|rule|appendix|item|ports?|puerto"
    r"|code|error|status|id|no|nr|number|room|suite|flight|order|invoice|ticket|pin|zip|extension|ext|box"
    r"|model|rfc|iso|abschnitt|kapitel)\.?:?|[#§№]|バージョン|版本|버전) ?$"
)
# After these, in either text, a number with a point may be the part of a document.
SECTION = lazy_regex(
    r"(?:\b(?:see|cf|sect?|(?:sub-?)?(?:section|clause|paragraph)s?|para|ch|chap|chapters|art|articles|annex"
    r"|exhibit|schedule|figures|tables|equation|eq|theorem|lemma|exercise|lessons?|modules?|units?|parts?|lab|task|question|\w*abschnitte?n?|abs|absatz"
    r"|ziffer|anhang|abbildung|abb|chapitre|paragraphe|annexe|secci[oó]n|apartado|cap[ií]t[uo]lo|art[ií]c[uo]lo"
    r"|sezione|sec?ção|hoofdstuk|paragraaf|rozdzia\w+|sekcj\w|раздел\w*|розділ\w*|глав\w|стать\w+)\.? |第 ?)$"
)
BEFORE_YEAR = lazy_regex(r"(?:\b(?:in|since|until|year|copyright)|©) $")
# Capitalised words that survive translation without being the name of a product.
NOT_A_NAME = lazy_regex(
    r"total|sub-?total|score|m[ai][nx](?:imum)?|rating|index|factor|zoom|ph|plus|ca|delta"
)

NEGATIVE = lazy_regex(
    r"min[uo]s|moins|menos|meno\b|\bmin\b|n[eé]gat|below|unter null|sous z|bajo cero|sotto ?zero|onder nul|"
    r"abaixo|poniżej|miinus|mínusz|eksi|м[иі]нус|отриц|ниже нуля|мороз|"
    r"マイナス|氷点下|零下|[负負▲△]|영하|마이너스|"
    r"سالب|ناقص|تحت الصفر|منفی|माइनस|शून्य से|\bâm\b|ลบ"
)
# Words that carry a minus sign's meaning: "20% off" is "-20 %".
DECREASE = lazy_regex(
    r"\b(?:off|f[ae]ll\w*|down|drop\w*|de(?:creas|clin|ficit|bt)\w*|less|los[st]\w*|discount\w*|save|shr[aiu]nk"
    r"|reduc\w+|schrumpf\w+|sank|gesunken|rückgang|verlust|rabatt|weniger|baiss\w+|recul\w*|perte|réduction"
    r"|ca[íy]\w+|descuento|pérdida|calo|sconto|perdita|queda|desconto|spad\w+|сниз\w+|снижен\w+|скидк\w+)\b"
    r"|下降|下跌|減|减|赤字|감소|하락"
)
HALF = lazy_regex(
    r"\b(?:hal[bfv]|hälft|helft|demi|moitié|mitad|medi[ao]\b|metà|metade|meitat|mezz|mei[ao]\b|pół|połow|půl"
    r"|polovi|пол(?:овин|тор|утор|час|умил|мил|года)|пів|puol[ie]|fél|yarı|buçuk|jumăt|μισ|nửa|rưỡi|setengah)"
    r"|(?:ein|andert|ander)hal[bfv]|半|반|نصف|نیم|חצי|आध|डेढ़|ढाई|साढ़े|সাড়ে|ครึ่ง"
)
QUARTER = lazy_regex(
    r"\bquart(?:ers?|[os])?\b|viertel|cuarto|kwart|kvart"
    r"|kwadrans|ćwier|čtvrt|четверт|чверт|vartti|çeyrek|刻|ربع|सवा|पौने"
)
# The word that tells a time, by its seconds past the hour.
PAST_THE_HOUR = {900: QUARTER, 1800: HALF, 2700: QUARTER}
ALL_DAY = lazy_regex(
    r"сут(?:ки|ок|оч)|\bдоб[аиуыęy]|\bdob[aęy]\b|całodob|rund um die|ganztäg|etmaal|d[yø]gn|vuorokau"
    r"|全天|終日|하루|(?:the|all) (?:clock|day)"
)
ENTIRELY = lazy_regex(
    r"völlig|vollständig|komplett|absolut|compl[eè]t|total|enti[eè]r|volledig|całkow|полност|повніст|完全|완전|fully"
)
DOZEN = lazy_regex(r"dozen|dutzend|douzaine|docena|dozzina|dúzia|dozijn|tuzin|дюжин|ダース")
NOON_OR_MIDNIGHT = lazy_regex(
    r"noon|midday|midnight|mittag|mitternacht|midi|minuit|mediodía|medianoche|mezzo|mezzan|mei[oa]-|"
    r"middernacht|południ|północ|полд|полу?но|正午|中午|午夜|真夜中|정오|자정"
)
RANGE_LINK = lazy_regex(r"\.? ?(?:[-–—~〜]|to|bis|auf|[aà]|al|até|tot|naar|do|до|till?|到|至|から) ?")
# "2 of 5", in the languages that name the part first.
SHARE_LINK = lazy_regex(r" (?:(?:out )?of|von|van|sur|de|di|su|av|af|din|ze?|из|і?з|от|από) ")

# Number words that are also common words with another sense.
HOMOGRAPHS = {
    "ca": "nou|set|deu|dos",
    "da": "to|tres",
    "fr": "neuf|cent",
    "hi": "दो",
    "hu": "hét|hat",
    "it": "sei|venti",
    "nl": "acht",
    "pt": "dos|cento",
    "sv": "sex",
    "tr": "on|yüz|altı|kırk|yedi",
    "vi": "năm|ba|tư|chín",
}
