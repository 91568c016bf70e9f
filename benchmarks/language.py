"""How often the language check is wrong, on the translations that Django ships."""

import random

from segments import django_strings

from mtprobe import validate_record

CODES = ("wrong_language", "wrong_script", "stray_script", "untranslated")
# Languages of one script, which only the identifiers can tell apart.
GROUPS = ("ca cs da de es fi fr hr hu id it nl pl pt ro sk sv tr vi", "be bg kk mk ru sr uk", "ar fa ur")


def is_rejected(source: str, text: str, lang: str) -> bool:
    result = validate_record(source=source, hypothesis=text, target_lang=lang, dimensions=["D1"])
    return any(each.code in CODES and each.severity == "error" for each in result.findings)


def main() -> None:
    rows = [row for row in django_strings() if not row[2].startswith("en")]
    rejected = [row for row in rows if is_rejected(*row)]
    print(
        f"Rejected as shipped: {len(rejected)} of {len(rows):,}, in {len({row[2] for row in rows})} locales"
    )
    for row in rejected:
        print("   ", row)
    chance = random.Random(0)
    others = {lang: sorted({*group.split()} - {lang}) for group in GROUPS for lang in group.split()}
    for fewest, most in ((3, 4), (5, 9), (10, 1000)):
        sample = [row for row in rows if row[2] in others and fewest <= len(row[1].split()) <= most]
        caught = [is_rejected(source, text, chance.choice(others[lang])) for source, text, lang in sample]
        share = sum(caught) / len(caught)
        print(f"Caught as another language, {fewest} to {most} words: {share:.0%} of {len(caught):,}")


if __name__ == "__main__":
    main()
