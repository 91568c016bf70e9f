"""JSON messages: flat or nested, with i18next's plural suffixes or a description beside each message."""

import re

from mtprobe_validators.formats.catalog import Catalog, Entry, KeyPath
from mtprobe_validators.formats.json_syntax import Dialect, parse_json_object
from mtprobe_validators.formats.tree import Node, add_tree, below_locale_key, reads_as_plural
from mtprobe_validators.language.plurals import CATEGORIES, everyday_categories

_SUFFIXED = re.compile(rf"(.+?)_({'|'.join(CATEGORIES)}|plural|[0-5])", re.DOTALL)
_METADATA = re.compile(r"\$schema|@(?:metadata|info|hint)|[_$@]+comment|//|.+___DESCRIPTION|_.+\.comment")
_COMMENT_LINE = re.compile(r"(?:\A\ufeff?|\n)[ \t]*+/[/*]")
# slang's mark on a key whose items need not match the source's.
_FREE_LISTS = re.compile(r"\([\w, ]{0,60}ignoreMissing")
_MESSAGE_FIELDS = {"message", "defaultMessage"}
_NOTE_FIELDS = {"description", "placeholders"}


def read(catalog: Catalog) -> None:
    # A source with comments shows that its loader takes them, as those of browser extensions do.
    dialect: Dialect = "jsonc" if _COMMENT_LINE.search((catalog.source or catalog).text) else "json"
    read_messages(catalog, parse_json_object(catalog.text, or_list=True, dialect=dialect))


def read_messages(catalog: Catalog, root: Node) -> None:
    """The entries of a tree that follows the customs of JSON catalogues, whatever it was written in."""
    root = below_locale_key(catalog, root)
    add_tree(catalog, root)
    has_notes = _has_notes(root) or catalog.source_has("notes")
    if has_notes:
        catalog.mark("notes")
    for path, entry in catalog.entries.items():
        if _is_metadata(path) or (has_notes and _is_note(path)):
            entry.kind, entry.optional = "setting", True
            _pass_on_note(catalog, entry)
        elif entry.kind == "list" and any(_FREE_LISTS.search(str(step)) for step in path):
            entry.kind = "setting"
        elif has_notes and path[1:2] == ("placeholders",) and path[3:] == ("content",):
            entry.protected = True
        elif catalog.source is None and entry.forms and " " in str(path[-1]):
            # Where sentences serve as keys, the source may leave their values empty.
            entry.forms[0].text = entry.forms[0].text or str(path[-1])
    _join_plurals(catalog)


def _has_notes(root: Node) -> bool:
    """Whether each message is an object with notes for translators, as in browser extensions and FormatJS."""
    fields = ({key.text for key, _ in message.members} for _, message in root.members)
    return all(names & _MESSAGE_FIELDS and names <= _MESSAGE_FIELDS | _NOTE_FIELDS for names in fields)


def _is_metadata(path: KeyPath) -> bool:
    return any(_METADATA.fullmatch(str(step)) for step in (*path[:1], *path[-1:]))


def _is_note(path: KeyPath) -> bool:
    return path[1:] == ("description",) or path[3:] == ("example",)


def _pass_on_note(catalog: Catalog, note: Entry) -> None:
    *parent, name = note.path
    described = _MESSAGE_FIELDS if name == "description" else {str(name).removesuffix("___DESCRIPTION")}
    for field in described:
        if note.forms and (message := catalog.entries.get((*parent, field))):
            message.comment = note.forms[0].text


def _join_plurals(catalog: Catalog) -> None:
    """Make one entry of `item_one` and `item_other`, or of the older `item` and `item_plural`."""
    families: dict[KeyPath, dict[str, Entry]] = {}
    for path, entry in catalog.entries.items():
        is_string = entry.kind in ("text", "null") and not entry.is_plural
        if is_string and (match := _SUFFIXED.fullmatch(str(path[-1]))):
            families.setdefault((*path[:-1], match[1]), {})[match[2]] = entry
    plurals: dict[KeyPath, Entry | None] = {}
    for path, family in families.items():
        members = _plural_members(catalog, path, family)
        if members:
            plurals |= {member.path: None for member in members.values()}
            plurals[next(iter(members.values())).path] = _joined(catalog, path, members)
    if plurals:
        catalog.mark("suffixed plurals")
        kept = (plurals.get(path, entry) for path, entry in catalog.entries.items())
        catalog.entries = {entry.path: entry for entry in kept if entry}


def _plural_members(catalog: Catalog, path: KeyPath, family: dict[str, Entry]) -> dict[str, Entry]:
    """The entries that make up a plural, by category; none if the suffixes mean something else."""
    if any(catalog.counterpart(entry.path) for entry in family.values()):
        return {}
    bare = catalog.entries.get(path)
    if bare is not None and (bare.kind != "text" or bare.is_plural):
        return {}
    named = {suffix: entry for suffix, entry in family.items() if suffix in CATEGORIES}
    counterpart = catalog.counterpart(path)
    if named:
        texts = {suffix: entry.forms[0].text for suffix, entry in named.items()}
        if counterpart is None and not reads_as_plural(texts):
            return {}
        # i18next falls back on the key without a suffix.
        return named | ({"": bare} if bare else {})
    if bare and "plural" in family:
        catalog.mark("numbered plurals")
        return {"one": bare, "other": family["plural"]}
    if counterpart is None or not catalog.source_has("numbered plurals"):
        return {}
    whole = everyday_categories(catalog.lang)
    return {name: family[str(index)] for index, name in enumerate(whole) if str(index) in family}


def _joined(catalog: Catalog, path: KeyPath, members: dict[str, Entry]) -> Entry:
    first = next(iter(members.values()))
    plural = Entry(path, first.start, first.end, ordinal=str(path[-1]).endswith("_ordinal"))
    for category, member in members.items():
        plural.comment = plural.comment or member.comment
        form = member.forms[0]
        form.category = category or None
        if member.kind == "null":
            form.text = ""
        plural.forms.append(form)
    plural.whole_counts_only = catalog.source_has("numbered plurals")
    return plural
