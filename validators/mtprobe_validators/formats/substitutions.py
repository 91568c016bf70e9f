"""Apple's `%#@name@` variables, expanded into whole sentences.

A language may move words and arguments between the outer text and a variable's forms, and may name
its variables as it likes, so only the expanded sentences can be compared.
"""

import re
from dataclasses import dataclass, replace

from mtprobe_validators.formats.catalog import Catalog, Form
from mtprobe_validators.formats.rules import ENTRY_INVALID
from mtprobe_validators.limits import SEGMENT_LENGTH

_DIRECTIVE = re.compile(
    r"%%|%(?:(?P<position>\d{1,3})\$)?"
    r"(?P<body>#@(?P<name>[^@%\s]+)@|arg|[-+#0']*\d*(?:\.\d+)?(?:hh|ll|[hlqLztj])?[@a-zA-Z])"
)
_MOST_VARIABLES = 20


@dataclass(slots=True)
class Variable:
    forms: list[Form]
    # The directive that prints its number, as in `lld`.
    specifier: str
    position: int | None = None


def expand(catalog: Catalog, key: str, outer: Form, variables: dict[str, Variable]) -> list[Form]:
    """One sentence for each form of each variable, the other variables taking their `other` form."""
    expander = _Expander(outer.text, variables)
    expander.sentence({})
    for name in expander.undefined:
        message = f"%#@{name}@ names a variable that this entry does not define."
        catalog.report(ENTRY_INVALID, message, outer.start, outer.end, key, found=name)
    if expander.undefined:
        return []
    forms = [
        replace(form, text=expander.sentence({name: form}) if form.text else "", variant=outer.variant + name)
        for name in list(expander.used)[:_MOST_VARIABLES]
        for form in variables[name].forms
    ]
    return forms or [outer]


class _Expander:
    def __init__(self, outer: str, variables: dict[str, Variable]) -> None:
        self.outer = outer
        self.variables = variables
        self.used: dict[str, None] = {}
        self.undefined: dict[str, None] = {}
        self.length = 0
        # With a single argument, numbering it would only make findings harder to recognise.
        self.numbered = sum(match[0] != "%%" for match in _DIRECTIVE.finditer(outer)) > 1

    def sentence(self, chosen: dict[str, Form]) -> str:
        self.length = 0
        return self.fill(self.outer, chosen, 1, "", ())

    def fill(
        self, text: str, chosen: dict[str, Form], next_position: int, specifier: str, within: tuple[str, ...]
    ) -> str:
        self.length += len(text) + 1
        SEGMENT_LENGTH.enforce(self.length, "A plural, with its variables expanded,")
        own_position = next_position

        def directive(match: re.Match[str]) -> str:
            nonlocal next_position
            if match[0] == "%%":
                return match[0]
            position = own_position if match["body"] == "arg" else int(match["position"] or next_position)
            next_position += not match["position"]
            if match["name"]:
                return self.variable(match["name"], chosen, position, within)
            body = specifier if match["body"] == "arg" and specifier else match["body"]
            return f"%{position}${body}" if self.numbered or match["position"] else f"%{body}"

        return _DIRECTIVE.sub(directive, text)

    def variable(self, name: str, chosen: dict[str, Form], position: int, within: tuple[str, ...]) -> str:
        variable = self.variables.get(name)
        if variable is None or not variable.forms or name in within or len(within) > _MOST_VARIABLES:
            self.undefined[name] = None
            return ""
        self.used[name] = None
        usual = next((form for form in variable.forms if form.category == "other"), variable.forms[-1])
        text = chosen.get(name, usual).text
        return self.fill(text, chosen, variable.position or position, variable.specifier, (*within, name))
