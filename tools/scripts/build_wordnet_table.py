"""Derive the table of synonyms and antonyms from WordNet 3.0's database files.

    apt-get install wordnet-base
    python tools/scripts/build_wordnet_table.py /usr/share/wordnet

The same files always give the same bytes.
"""

import gzip
import re
import sys
from collections.abc import Iterator
from pathlib import Path

TABLE = Path(__file__).parents[1] / "mtprobe" / "pathological" / "variants" / "data" / "wordnet.tsv.gz"
WORD_CLASSES = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}
# The opposite of a rare sense is seldom the opposite of the word as a sentence uses it.
COMMON_SENSES = 2


def entries(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8") as lines:
        yield from (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def words_of(synset: list[str]) -> list[str]:
    """A synset's words, without the markers that say where an adjective may stand."""
    return [re.sub(r"\(\w+\)$", "", word) for word in synset[4 : 4 + 2 * int(synset[3], 16) : 2]]


def is_plain(word: str) -> bool:
    return word.isalpha() and word.islower()


def pointers(synset: list[str], wanted: str) -> Iterator[tuple[str, int, int]]:
    """Each pointer of one kind: the synset that it leads to, and the words that it joins, from 1."""
    first = 5 + 2 * len(words_of(synset))
    for at in range(first, first + 4 * int(synset[first - 1]), 4):
        symbol, offset, _, ends = synset[at : at + 4]
        if symbol == wanted:
            yield offset, int(ends[:2], 16), int(ends[2:], 16)


def antonyms_in(word: str, synset: list[str], synsets: dict[str, list[str]]) -> Iterator[str]:
    for offset, own, other in pointers(synset, "!"):
        if words_of(synset)[own - 1] == word:
            yield words_of(synsets[offset])[other - 1]


def indirect_antonyms_in(synset: list[str], synsets: dict[str, list[str]]) -> Iterator[str]:
    """A satellite adjective has its antonyms through its head: huge, by way of large, has small."""
    if synset[2] == "s":
        for offset, _, _ in pointers(synset, "&"):
            yield from antonyms_in(words_of(synsets[offset])[0], synsets[offset], synsets)


def rows(folder: Path) -> Iterator[str]:
    for name, word_class in WORD_CLASSES.items():
        synsets = {synset[0]: synset for synset in entries(folder / f"data.{name}")}
        groups = {" ".join(sorted(set(filter(is_plain, words_of(synset))))) for synset in synsets.values()}
        yield from (f"same\t{word_class}\t{group}\n" for group in sorted(groups) if " " in group)
        for word, _, senses, *rest in entries(folder / f"index.{name}"):
            common = rest[-int(senses) :][:COMMON_SENSES]
            found = [other for offset in common for other in antonyms_in(word, synsets[offset], synsets)]
            found = found or list(indirect_antonyms_in(synsets[common[0]], synsets))
            if is_plain(word) and (opposites := dict.fromkeys(filter(is_plain, found))):
                yield f"opposite\t{word_class}\t{word} {' '.join(opposites)}\n"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    TABLE.write_bytes(gzip.compress("".join(rows(Path(sys.argv[1]))).encode(), mtime=0))
    print(f"Wrote {TABLE} ({TABLE.stat().st_size:,} bytes)")
