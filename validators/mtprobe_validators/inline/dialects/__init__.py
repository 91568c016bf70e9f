"""Placeholder dialects. To add one, write its grammar and give it a row here."""

from mtprobe_validators.inline.dialects import (
    ass,
    backslash,
    brace,
    bracketed,
    date_pattern,
    dotnet,
    double_percent,
    entity,
    file_filter,
    fluent,
    game_codes,
    go_template,
    i18next,
    java,
    laravel,
    linked,
    mediawiki,
    mustache,
    percent_index,
    percent_variable,
    printf,
    printf_ports,
    python_brace,
    python_percent,
    qt,
    renpy,
    rst,
    ruby,
    shell,
    strftime,
    symfony,
    underscores,
    vue,
)
from mtprobe_validators.inline.dialects.grammar import Dialect

# Each dialect, with the values of `syntax` that name it. They are inferred and applied in this order, so
# longer openers come first: `%{a}` must not be read as `{a}`.
TABLE: tuple[tuple[Dialect, tuple[str, ...]], ...] = (
    (date_pattern.DATE_PATTERN, ("date",)),
    (file_filter.FILE_FILTER, ("file-filter",)),
    (rst.RST, ("rst",)),
    (ass.ASS, ("ass",)),
    (game_codes.GAME_CODES, ()),
    (renpy.RENPY, ("renpy",)),
    (mediawiki.MEDIAWIKI, ("mediawiki",)),
    (symfony.SYMFONY, ("symfony",)),
    (i18next.I18NEXT, ("i18next",)),
    (go_template.GO_TEMPLATE, ("go-template",)),
    (mustache.MUSTACHE, ("mustache",)),
    (ruby.RUBY, ("ruby",)),
    (fluent.FLUENT, ("fluent",)),
    (shell.SHELL, ("shell",)),
    (shell.NAMED_DOLLAR, ()),
    (double_percent.DOUBLE_PERCENT, ()),
    (underscores.UNDERSCORES, ("underscores",)),
    (percent_variable.PERCENT_VARIABLE, ()),
    (strftime.STRFTIME, ()),
    (python_percent.PYTHON_PERCENT, ("python", "python-format")),
    (percent_index.PERCENT_INDEX, ("percent-index",)),
    (qt.QT, ("qt",)),
    (printf.C, ("printf",)),
    (printf.APPLE, ("apple",)),
    (printf_ports.ANDROID, ("android",)),
    (printf_ports.PHP, ("php",)),
    (printf_ports.GO, ("go",)),
    (printf.ANY_PRINTF, ()),
    (vue.VUE, ("vue",)),
    (java.JAVA, ("java",)),
    (dotnet.DOTNET, ("dotnet",)),
    (python_brace.PYTHON_BRACE, ("python", "python-brace")),
    (brace.BRACE, ()),
    (backslash.BACKSLASH, ()),
    (bracketed.BRACKETED, ()),
    (linked.LINKED, ()),
    (laravel.LARAVEL, ("laravel",)),
    (entity.ENTITY, ()),
)

DIALECTS: dict[str, tuple[Dialect, ...]] = {
    name: tuple(dialect for dialect, names in TABLE if name in names)
    for name in sorted({name for _, names in TABLE for name in names})
}

# ICU messages branch, so they are parsed into trees. The value says whether apostrophes quote.
ICU_SYNTAXES = {"icu": True, "flutter": False}

SYNTAXES = (*DIALECTS, *ICU_SYNTAXES)
