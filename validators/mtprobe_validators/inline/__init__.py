"""D1: placeholders, tags, inline Markdown and text that must stay verbatim."""

SYNTAXES = tuple(
    "printf python python-format python-brace icu java dotnet i18next ruby qt android apple fluent"
    " mustache shell".split()
)
