"""Small words that show how a sentence is built."""

from mtprobe_validators.patterns import lazy_regex

# Words that no sentence ends on.
DANGLING = {
    "en": "the a an and or of because",
    "de": "und oder weil dass dem den des einer einem einen eines für wenn im zum zur",
    "fr": "le la les des du de et ou que pour dans une au aux sur avec car",
    "es": "el la los las de del y o que para con una por en porque",
    "ca": "el la els les de del i o que per amb una perquè",
    "it": "il lo la gli le di del della e o che per con una perché",
    "pt": "o os as de do da e ou que para com uma em porque",
    "nl": "de het een en of omdat",
    "pl": "i w z na do że lub oraz dla ponieważ",
    "ru": "и в с на к что или для чтобы по",
}
# Japanese and Korean end a sentence with its verb, so these show a whole one, full stop or not.
FINAL_VERB = lazy_regex(
    r"(?:ま(?:す|せん|した|しょう)|で(?:す|した)|ください|下さい|니다|[세어아해]요|십시오)$"
)

# Words that can stand for a noun, in the languages that seldom just leave an object out.
PRONOUNS = {
    "de": lazy_regex(
        r"\b(?:(?i:e[rs]|ih[nm]|d(?:essen|eren|ort)|sein\w*|dar?(?:an|auf|aus|in|mit|von|zu|für))"
        r"|^(?:Sie|Ihr\w*)|sie|ihr\w*|(?i:das\b|dies|ein|kein|jed|welch)\w*(?= [a-zäöü]|\W*$))\b"
    ),
    "nl": lazy_regex(
        r"(?i)\b(?:hij|hem|ze|zij|dit|deze|die|er\w{0,5}|daar\w*|hier\w+|zijn|het (?:is|wordt|moet|kan))\b"
    ),
    "fr": lazy_regex(
        r"(?i)\b(?:ils?|elles?|lui|y|en|s(?:on|a|es)|leurs?|cel(?:ui|le|les|a)|ceux|derni\w+"
        r"|l(?:es? |a |['’])\w+(?:er|ir|re|ez)|(?<=-)l(?:es?|a))\b"
    ),
    "en": lazy_regex(r"(?i)\b(?:its?|they|them|their|ones?|there|th(?:is|at|ese|ose))\b"),
    "es": lazy_regex(
        r"(?i)\b(?:lo|les?|sus?|él|ell[oa]s?|all[íá]|ahí|mism\w+|(?:no|se|[mt]e|ya) l[oa]s?|^l[oa]s?"
        r"|\w*(?:[áéíóú]\w+|[aei]r)l[oae]s?|(?:es[tae]+|un[oa]|otr[oa])(?=\W*$))\b"
    ),
    "it": lazy_regex(
        r"(?i)\b(?:l[oi]|ne|[cv]i|l[ìà]|ess[oaie]|su[oaie]+|loro|(?:non|[smt]e) l[ae]|^l[ae]"
        r"|\w{2,}[aeir](?:l[oaie]|ne)|(?:quest|un|altr)[oa](?=\W*$))\b"
    ),
    "pl": lazy_regex(r"(?i)\b(?:on[aoie]?|go|j[ąe]|je[jg]o?|i(?:ch|m)|ni[emąc]\w*|tam|to|któr\w+)\b"),
    "ru": lazy_regex(r"(?i)\b(?:он[аои]?|н?(?:его|е[её]|ему|ей|и[хм]|ими)|н[её]м|там|туда|это|котор\w+)\b"),
}
DROP_SUBJECTS = frozenset({"es", "it", "pl", "ru"})
