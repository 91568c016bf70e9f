"""What is known about single English words: their class, forms, stems and kin."""

from functools import lru_cache

from mtprobe.pathological.variants import wordnet

_REMEMBERED_WORDS = 50_000
_WORD_CLASSES = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}

BE = frozenset({"am", "is", "are", "was", "were", "'re", "'m"})
STOP_WORDS = frozenset(
    """
    a about above after again against all am an and any are as at be because been before being below between
    both but by can could did do does doing down during each few for from further had has have having he her
    here hers herself him himself his how i if in into is it its itself just may me might more most must my
    myself no nor not now of off on once only or other our ours ourselves out over own same shall she should
    so some such than that the their theirs them themselves then there these they this those through to too
    under until up very was we were what when where which while who whom why will with would you your yours
    yourself yourselves
    """.split()  # noqa: SIM905 - a list would take a line a word
)


def word_class(tag: str) -> str | None:
    """NOUN, VERB, ADJ or ADV for the Penn Treebank tag of a content word."""
    return _WORD_CLASSES.get(tag[:2])


def usual_tag(word: str) -> str | None:
    """The word's most frequent tag, or None for something that is not in the tagger's lexicon."""
    from textblob.en import lexicon

    tag: str | None = lexicon.get(word)
    return tag


@lru_cache(maxsize=_REMEMBERED_WORDS)
def possible_tags(word: str) -> frozenset[str]:
    """Every tag that a lower-case content word can bear."""
    from lemminflect import getAllInflections, getAllLemmas

    tags = {
        tag
        for kind, found in getAllLemmas(word).items()
        for lemma in found
        for tag, forms in getAllInflections(lemma, kind).items()
        # Mass nouns are listed as their own plural.
        if word in (forms[:1] if tag == "NNS" else forms)
    }
    if "VBD" in tags and word.endswith("ed"):
        tags.add("VBN")
    return frozenset(tags | ({usual} if (usual := usual_tag(word)) else set()))


@lru_cache(maxsize=_REMEMBERED_WORDS)
def lemmas(word: str) -> frozenset[str]:
    """The word itself, and its lemma in each class that it can belong to."""
    from lemminflect import getAllLemmas

    return frozenset([word, *(lemma for found in getAllLemmas(word).values() for lemma in found)])


def lemma_as(word: str, kind: str) -> str:
    from lemminflect import getAllLemmas

    return str(getAllLemmas(word, kind).get(kind, (word,))[0])


def inflect(lemma: str, tag: str) -> str | None:
    from lemminflect import getInflection

    forms = getInflection(lemma, tag, inflect_oov=False)
    return forms[0] if forms else None


@lru_cache(maxsize=_REMEMBERED_WORDS)
def _stem(word: str) -> str:
    import snowballstemmer

    return str(snowballstemmer.stemmer("english").stemWord(word))


@lru_cache(maxsize=_REMEMBERED_WORDS)
def _kin(word: str) -> frozenset[str]:
    return lemmas(word) | wordnet.synonyms(lemmas(word))


def are_akin(word: str, other: str) -> bool:
    """Whether two lower-case words share a stem or a lemma, or are synonyms."""
    return _stem(word) == _stem(other) or not _kin(word).isdisjoint(lemmas(other))
