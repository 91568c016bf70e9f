"""Apple's .stringsdict: plurals, and variants by width or device."""

from mtprobe_validators.formats.catalog import Catalog, Entry, Form
from mtprobe_validators.formats.plist_syntax import parse_plist
from mtprobe_validators.formats.rules import ENTRY_INVALID
from mtprobe_validators.formats.substitutions import Variable, expand
from mtprobe_validators.formats.tree import Node, unique_members

_FORMAT = "NSStringLocalizedFormatKey"
_RULE = "NSStringFormatSpecTypeKey"
_TYPE = "NSStringFormatValueTypeKey"
_PLURAL = "NSStringPluralRuleType"
_VARIANTS = ("NSStringVariableWidthRuleType", "NSStringDeviceSpecificRuleType")


def read(catalog: Catalog) -> None:
    for key, message in unique_members(catalog, parse_plist(catalog)):
        entry = Entry((key.text,), key.start, key.end, syntax="apple")
        catalog.add(entry)
        entry.forms = _forms(catalog, key, message)
        if not entry.forms:
            entry.kind = "reported"


def _forms(catalog: Catalog, key: Node, message: Node) -> list[Form]:
    outer = message.get(_FORMAT)
    if outer is None:
        variants = [
            value.form(None, name.text) for rule in _VARIANTS for name, value in message.members_of(rule)
        ]
        if not variants:
            catalog.report(ENTRY_INVALID, f"This entry needs an {_FORMAT}.", key.start, key.end, key.text)
        return variants
    variables = {
        name.text: _variable(catalog, key.text, name, rule)
        for name, rule in unique_members(catalog, message, (key.text,))
        if rule.kind == "group"
    }
    _check_types(catalog, key, variables)
    return expand(catalog, key.text, outer.form(), variables)


def _variable(catalog: Catalog, key: str, name: Node, rule: Node) -> Variable:
    rule_type = rule.text_of(_RULE)
    if rule_type not in (_PLURAL, "NSStringGenderRuleType"):
        message = f"The variable {name.text} needs {_RULE} set to {_PLURAL}."
        catalog.report(ENTRY_INVALID, message, name.start, name.end, key, found=rule_type or None)
    forms = [
        value.form(category.text if rule_type == _PLURAL else None)
        for category, value in rule.members
        if category.text not in (_RULE, _TYPE)
    ]
    return Variable(forms, rule.text_of(_TYPE))


def _check_types(catalog: Catalog, key: Node, variables: dict[str, Variable]) -> None:
    """The value type says how the count is read from the arguments."""
    for name, variable in variables.items():
        kind = "integer" if variable.specifier[-1:] in "diuDU" else variable.specifier[-1:]
        catalog.mark((key.text, name))
        if not catalog.mark((key.text, name, kind)) and catalog.source_has((key.text, name)):
            message = f"{_TYPE} of {name} is not the source's type, so the count is misread."
            catalog.report(ENTRY_INVALID, message, key.start, key.end, key.text, found=variable.specifier)
