"""Renders each line of input with Python's formatters or docutils. asking.py describes the lines."""

import re
import sys


def percent(text, values):
    # A message without names is given a tuple.
    return text % (tuple(values.values()) if "unnamed" in values.pop("style") else values)


def braces(text, values):
    return text.format(*values.values()) if "unnamed" in values.pop("style") else text.format(**values)


def restructured(text, values):
    """Sphinx's roles are stood in for by one that knows the targets which the source refers to."""
    from docutils import frontend, nodes, utils
    from docutils.parsers.rst import Parser, roles

    def role(name, raw, content, *_):
        target = re.sub(r".*?<([^<>]*)>$", r"\1", content)
        target = target.lower() if name.lower() == "ref" else target
        return [nodes.Text(f"⟦{name.lower()} {values[target]}⟧")], []

    for name in ("func", "ref"):
        roles.register_local_role(name, role)
    settings = frontend.get_default_settings(Parser)
    settings.halt_level, settings.report_level = 2, 5
    document = utils.new_document("", settings)
    Parser().parse(f"Text {text}", document)
    shown = []
    for node in next(each for each in document if isinstance(each, nodes.paragraph)):
        if isinstance(node, nodes.reference):
            shown.append(f"⟦{node['refuri']}⟧")
        elif isinstance(node, nodes.literal):
            shown.append(f"⟦{node.astext()}⟧")
        elif isinstance(node, nodes.strong | nodes.emphasis):
            shown.append(f"⟦{node.tagname}⟧")
        else:
            shown.append(node.astext())
    return "".join(shown)


if __name__ == "__main__":
    for line in sys.stdin:
        _, text, *pairs = line.rstrip("\n").split("\t")
        named = dict(pair.split("=") for pair in pairs)
        try:
            typed = {name: int(value) if value.isdigit() else value for name, value in named.items()}
            print("=" + globals()[sys.argv[1]](text, typed))
        except Exception:
            print("!")
