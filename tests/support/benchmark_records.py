"""Small model-written records in the shape of the Prompsit benchmark's, one builder a dimension."""

import json

DOCUMENT = (
    "<html><body><h1>{title}</h1><p>{intro}</p><ul><li>{one}</li><li>{two}</li></ul>"
    "<table><tr><td>{one}</td><td>{two}</td></tr></table>"
    '<p><a href="https://shop.test/help">{link}</a></p><img src="map.png" alt="{link}"/></body></html>'
)
ENGLISH_PAGE = DOCUMENT.format(title="Orders", intro="Your parcels", one="Sent", two="Late", link="Help")
GERMAN_PAGE = DOCUMENT.format(title="Aufträge", intro="Ihre Pakete", one="Versandt", two="Spät", link="Hilfe")
ENGLISH_VALUES = {"save": "Save", "mail": "Email", "ratio": "16:9"}
GERMAN_VALUES = {"save": "Speichern", "mail": "Email", "ratio": "16:9"}
ENTITIES = {
    "number": ("1,234.5", {"value": 1234.5}, ["1.234,5"]),
    "currency": ("€1,234.50", {"amount": 1234.5, "code": "EUR"}, ["1.234,50\xa0€", "1.234,50\xa0EUR"]),
    "date": ("Mar 9, 2026", {"iso": "2026-03-09"}, ["09.03.2026", "09.03.26", "9. März 2026"]),
    "unit": ("5 mi", {"amount": 5, "unit": "length-mile"}, ["5 mi", "5 Meilen"]),
}


def _record(item_id, source, reference, tags, **fields):
    shared = {"item_id": item_id, "source_lang": "en", "target_lang": "de", "split": "dev"}
    return shared | {"source": source, "reference": reference, "failure_opportunity_tags": tags} | fields


def d1(source="Delete <b>%s</b> now", reference="Jetzt <b>%s</b> löschen", **fields):
    tags = ["missing_asset", "invalid_nesting"]
    return _record("d1-000001", source, reference, tags, assets=[], asset_class_tags=["html_tag"]) | fields


def d2(kind="currency", **fields):
    english, semantic, accepted = ENTITIES[kind]
    entity = {"kind": kind, "raw_source": english, "semantic": semantic}
    entity |= {"raw_target": accepted[0], "accepted_variants": accepted}
    tags = ["mis_converted_datetime"] if kind == "date" else ["wrong_grouping"]
    texts = f"Total [{english}]", f"Summe [{accepted[0]}]"
    return (
        _record("d2-000001", *texts, tags, entities=[entity], target_locale="de_DE", track="format") | fields
    )


def resource_file(format, values, locale="de"):
    if format == "properties":
        return "".join(f"{key}={value}\n" for key, value in values.items())
    if format == "xml":
        marks = {"ratio": ' translatable="false"'}
        strings = (
            f'<string name="{key}"{marks.get(key, "")}>{text}</string>' for key, text in values.items()
        )
        return f"<resources>{''.join(strings)}</resources>"
    return json.dumps({"@@locale": locale} | values if format == "arb" else values)


def d3(format="json", **fields):
    texts = resource_file(format, ENGLISH_VALUES, "en"), resource_file(format, GERMAN_VALUES)
    keys = {"translatable_keys": ["save", "mail"], "nontrans_keys": ["ratio"], "nontrans_tier": "literal"}
    tags = ["parser_break", "value_untranslated"]
    return _record("d3-000001", *texts, tags, format=format, src_keyvals=ENGLISH_VALUES, **keys) | fields


def d4(**fields):
    return (
        _record("d4-000001", ENGLISH_PAGE, GERMAN_PAGE, ["broken_link_image"], source_signature={}) | fields
    )


def d5(kind="glossary", **fields):
    times = 2 if kind == "glossary" else 1
    source, reference = (
        f"{s} [{' | '.join([term] * times)}]"
        for s, term in (("Ship to", "Spain"), ("Versand nach", "Spanien"))
    )
    entry = {"term": "Spain", "required": "Spanien"}
    stale = {"source": source, "target": "Versand nach [Polen]", "match_pct": 100}
    number, tag, resources = {
        "glossary": (1, "forbidden_term_used", {"glossary": [entry | {"forbidden": ["Spain", "Italien"]}]}),
        "tm_exact": (2, "approved_tm_ignored", {"tm": [stale | {"target": reference}]}),
        "tm_fuzzy": (
            3,
            "fuzzy_discernment",
            {"tm": [stale | {"source": "Ship to [Italien]", "match_pct": 85}]},
        ),
        "conflict": (4, "conflict_mishandled", {"glossary": [entry], "tm": [stale]}),
    }[kind]
    terms = {"ref_term": "Spanien", "en_term": "Spain", "other_term": "Italien", "stale_term": "Polen"}
    terms |= {"forbidden_terms": ["Italien"] if kind == "glossary" else [], "repeated": times == 2}
    return (
        _record(f"d5-00000{number}", source, reference, [tag], kind=kind, resources=resources, **terms)
        | fields
    )


def one_of_each():
    return [d1(), d2(), d3(), d4(), *map(d5, ("glossary", "tm_exact", "tm_fuzzy", "conflict"))]


def withheld(record):
    """`record` as the test split publishes it."""
    hidden = ("reference", "ref_term", "raw_target", "accepted_variants")
    shown = {name: value for name, value in record.items() if name not in hidden}
    if "entities" in record:
        shown["entities"] = [withheld(entity) for entity in record["entities"]]
    return shown | {"split": "test"}


def write_records(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]
