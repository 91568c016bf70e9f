"""How often habits warn on shipped translations, how many planted faults they find, and what they cost.

Needs MTPROBE_TEST_DATA. `--sample N` also prints N random warnings of each kind, to be labelled.
"""

import argparse
import os
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from mtprobe.integrity.project.checking.checkers import project_checkers
from mtprobe.integrity.project.checking.scan import scan
from mtprobe.integrity.project.discovery.project import open_project
from mtprobe.integrity.project.result import FileFinding
from mtprobe.integrity.project.strings.habits import broken_habits, usage_of_string
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.project.habits.habits import Habits
from mtprobe_validators.project.habits.usage import Usage, usage_of

# Model-written: an English term, a pattern for its usual rendering, and another word for it.
SYNONYMS = {
    "de": "folder/Ordner[ns]?/Verzeichnis file/Datei(en)?/Dokument password/Passwort/Kennwort "
    "episode/Episoden?/Folge notification/Benachrichtigung(en)?/Mitteilung account/Konto/Account",
    "fr": "folder/dossiers?/répertoire file/fichiers?/document library/bibliothèques?/librairie "
    "settings/paramètres/réglages notification/notifications?/alerte account/comptes?/profil",
    "pt": "folder/pastas?/diretório file/arquivos?/ficheiro password/senhas?/código "
    "user/usuários?/utilizador",
    "ru": r"folder/папк\w+/каталог file/файл\w*/документ settings/настро[йе]к\w*/параметры "
    r"notification/уведомлени\w+/оповещение entry/запис[ьие]\w*/элемент",
    "ja": "folder/フォルダー?/ディレクトリ file/ファイル/文書 "
    "password/パスワード/暗証番号 user/ユーザー?/利用者",
}
Corpora = dict[tuple[str, str], list[Usage]]


def shipped(data: Path) -> tuple[Corpora, list[FileFinding]]:
    corpora: Corpora = defaultdict(list)
    warnings, texts, seconds = list[FileFinding](), 0, 0.0
    for folder in sorted(each for group in ("projects", "harder") for each in (data / group).iterdir()):
        project = open_project(folder)
        examined = scan(project, project_checkers(project), project.translations)
        start = time.process_time()
        warnings += broken_habits(examined, None, [found for each in examined for found in each.findings])
        seconds += time.process_time() - start
        for each in examined:
            strings = [usage_of_string(string) for string in each.strings if each.is_translated(string)]
            if language_of(each.translation.lang) != "en":
                corpora[folder.name, each.translation.lang] += strings
                texts += len(strings) + len(each.passages)
    print(f"{texts:,} texts in {seconds:.1f} CPU s: {dict(Counter(each.code for each in warnings))}")
    return corpora, warnings


def planted(new: list[Usage], old: list[Usage], lang: str, others: Corpora) -> Iterator[tuple[str, Usage]]:
    """Faults as new strings, each under the code that should report it."""
    for term, usual, other in (each.split("/") for each in SYNONYMS.get(language_of(lang), "").split()):
        word = re.compile(usual if language_of(lang) == "ja" else rf"(?i)\b{usual}\b")
        if sum(term in each.source.lower() and bool(word.search(each.text)) for each in old) >= 5:
            for each in new:
                if term in each.source.lower() and word.search(each.text):
                    yield "term_differs", usage_of(each.original, word.sub(other, each.translation))
    repeated = {source for source, count in Counter(each.original for each in old).items() if count > 1}
    known = {(each.original, each.translation.casefold()) for each in old}
    for usages in others.values():
        for each in dict.fromkeys(usages):
            if each.original in repeated and (each.original, each.translation.casefold()) not in known:
                yield "wording_differs", each
    ours = Habits(old, "en", lang).usual_address()
    for usages in others.values() if ours and language_of(lang) == "de" else ():
        if Habits(usages, "en", lang).usual_address() not in (ours, None):
            addressing = [each for each in usages if re.search(r"(?i)\b(?:your?|please)\b", each.source)]
            yield from (("address_differs", each) for each in addressing[::5])


def as_new_strings(corpora: Corpora) -> None:
    """Every fifth string is taken for new, and the others teach."""
    found, tried = Counter[str](), Counter[str]()
    for (name, lang), usages in corpora.items():
        new, old = usages[::5], [each for index, each in enumerate(usages) if index % 5]
        habits = Habits(old, "en", lang)
        tried["sound"] += len(new)
        found["sound"] += sum(any(habits.departures(each, is_new=True)) for each in new)
        others = {
            place: theirs
            for place, theirs in corpora.items()
            if place[0] != name and language_of(place[1]) == language_of(lang)
        }
        for code, usage in planted(new, old, lang, others):
            tried[code] += 1
            found[code] += any(each.code == code for each in habits.departures(usage, is_new=True))
    for kind, count in tried.items():
        print(f"{kind}: {found[kind]:,} of {count:,} warned of ({found[kind] / count:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    corpora, warnings = shipped(Path(os.environ["MTPROBE_TEST_DATA"], "shipped"))
    as_new_strings(corpora)
    random.Random(options.seed).shuffle(warnings)
    for code in sorted({each.code for each in warnings}):
        for each in [each for each in warnings if each.code == code][: options.sample]:
            print(
                code,
                each.language,
                each.found,
                each.expected,
                f"{each.source!r:.90} {each.hypothesis!r:.110}",
            )


if __name__ == "__main__":
    main()
