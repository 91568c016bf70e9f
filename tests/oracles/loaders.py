"""The real loaders, each with the messages that it is given."""

from dataclasses import dataclass
from functools import partial

from tests.oracles import own_messages as own
from tests.oracles.damage import EVERY_KIND, IN_WORDING
from tests.oracles.messages import Message, Spelling

_CATEGORIES = {1: ["other"], 2: ["one", "other"], 3: ["one", "few", "many"]}
_PRINTF = r"%(?:\(\w+\)|[0-9]\$|\[[0-9]\])?(?:[lz]?[sdu]|<PRI\w+>)"
_BRACES = r"\{ ?[$-]?\w* ?\}"
_DOUBLE_BRACES = r"\{\{[^{}]*\}\}"


@dataclass(frozen=True)
class Loader:
    name: str
    syntax: str  # mtprobe's name for it, or the format of the file that holds the message
    driver: tuple[str, ...]
    spellings: tuple[Spelling, ...]
    argument: str
    raw: str  # syntax that a reader must not see
    structure: str = ""  # its other syntax
    own: tuple[Message, ...] = ()
    damage: tuple[str, ...] = EVERY_KIND
    counts: tuple[int, ...] = (1, 2, 3, 4, 5, 6, 21, 22, 25, 40)


def _icu(forms, lang):
    names = ["one", "few", "other"] if lang == "cs" else _CATEGORIES[len(forms)]
    branches = dict(zip(names, forms, strict=True))
    return (
        "{count, plural, "
        + " ".join(f"{key} {{{text}}}" for key, text in branches.items())
        + ("}" if "other" in names else f" other {{{forms[1]}}}}}")
    )


def _choice(forms, lang):
    if len(forms) != 2:
        return None
    return "{0,choice,1#" + "|1<".join(form.replace("'", "''") for form in forms) + "}"


def _bars(bar, forms, lang):
    return bar.join(forms) if bar == "|" or len(forms) < 3 else None


def _intervals(last, forms, lang):
    if len(forms) == 2:
        return f"{{1}} {forms[0]}|{last(2)} {forms[1]}"
    return f"{{1}} {forms[0]}|[2,4] {forms[1]}|{last(5)} {forms[2]}" if lang == "cs" else None


def _doubled_apostrophes(text):
    return text.replace("'", "''")


def _for_android(text):
    return text.replace("'", "\\'").replace('"', '\\"')


def _printf(numbered="%NUMBER$TYPE", **more):
    return Spelling("%TYPE", keeps_order=True, **more), Spelling(numbered, **more)


_UNNAMED, _NAMED = {"style": "unnamed"}, {"style": "named"}
_INTERVAL = r"\|(?:[\[\]][0-9],(?:[0-9*]|Inf)[\[\]]|\{[0-9]\})?|^\{[0-9]\}"

LOADERS = (
    Loader(
        "intl-messageformat",
        "icu",
        ("node", "driver.mjs", "intl-messageformat"),
        (Spelling("{NAME}", _doubled_apostrophes, _icu, "#"),),
        r"\{\w+\}(?<!er \{\w)|#|</?\w+>",
        r"[{}#]|</?\w+ ?>|</",
        r"\{\w+, \w+, \S+ \{|\} \S+ \{|\}\}?$",
        own.ICU,
        counts=(0, 1.5, 2.5, *Loader.counts, 41),
    ),
    Loader(
        "vue-i18n",
        "vue",
        ("node", "driver.mjs", "vue-i18n"),
        (Spelling("{NAME}", plural=partial(_bars, " | ")),),
        rf"{_BRACES}|\{{'.'\}}|@[.\w]*:[\w.]+",
        r"[{}]",
        r" \| ",
        own.VUE,
    ),
    Loader(
        "i18next",
        "i18next",
        ("node", "driver.mjs", "i18next"),
        (Spelling("{{NAME}}"),),
        rf"{_DOUBLE_BRACES}|\$t\([\w.]+\)",
        r"[{}]|\$ ?t",
        own=own.I18NEXT,
    ),
    Loader(
        "Handlebars",
        "mustache",
        ("node", "driver.mjs", "handlebars"),
        (Spelling("{{NAME}}"),),
        _DOUBLE_BRACES,
        "[{}]",
    ),
    Loader(
        "Fluent",
        "fluent",
        ("node", "driver.mjs", "fluent"),
        (Spelling("{ $NAME }"),),
        _BRACES,
        "[{}]",
        own=own.FLUENT,
    ),
    Loader(
        "Java MessageFormat",
        "java",
        ("java", "Driver.java", "message"),
        (Spelling("{INDEX}", _doubled_apostrophes, _choice),),
        r"\{[0-9](?:,number(?:,\w+)?)?\}",
        r"[{}|]|[0-9][#<]",
        r"\{0,choice,[0-9]#|\|[0-9][#<]|''|\}$",
        own.JAVA,
    ),
    Loader("Java Formatter", "android", ("java", "Driver.java", "format"), _printf(), _PRINTF, r"%|\$[sd]"),
    Loader(
        "msgfmt",
        "po",
        ("msgfmt",),
        (
            *_printf(),
            *_printf(letters={"d": "u"}),
            *_printf(letters={"d": "<PRIu64>", "s": "s"}),
            *_printf(letters={"d": "zu"}),
        ),
        _PRINTF,
        "",
    ),
    Loader(
        "aapt2",
        "android",
        ("aapt2",),
        (Spelling("%NUMBER$TYPE", _for_android), Spelling("NAME", _for_android)),
        rf"{_PRINTF}|\b[a-z]+_\w+",
        "",
        r"\\['\"]",
        own.ANDROID,
        (*IN_WORDING, "lead_with_sign"),
    ),
    Loader(
        "docutils",
        "rst",
        ("/usr/bin/python3", "driver.py", "restructured"),
        tuple(
            Spelling(markup)
            for markup in (
                "\\ :func:`NAME`\\ ",
                "\\ ``NAME``\\ ",
                "\\ :ref:`Title <NAME>`\\ ",
                "\\ `On NAME <https://a.org/NAME>`_\\ ",
            )
        ),
        r"(?::\w+:)?``?[^`]+``?_?|\*\*\w+\*\*",
        r"[`*]|:\w+ ?:|https:",
        r"\\ ",
        own.RST,
    ),
    Loader("PHP sprintf", "php", ("php", "driver.php", "printf_of"), _printf(), _PRINTF, r"%|\$[sd]"),
    Loader(
        "Laravel",
        "laravel",
        ("php", "driver.php", "laravel"),
        (
            Spelling(":NAME", plural=partial(_bars, "|")),
            Spelling(":NAME", plural=partial(_intervals, "[{},*]".format)),
        ),
        r":[a-z_]+",
        r"(?<![\w:]):[^\W\d]{2}|[\[\]{}|]",
        _INTERVAL,
    ),
    Loader(
        "Symfony",
        "symfony",
        ("php", "driver.php", "symfony"),
        (
            Spelling("%NAME%", plural=partial(_bars, "|")),
            Spelling("%NAME%", plural=partial(_intervals, "[{},Inf[".format)),
        ),
        r"%\w+%",
        r"%[^\W\d]{3}|[^\W\d]%|[\[\]{}|]",
        _INTERVAL,
        counts=(0, *Loader.counts),
    ),
    Loader("Ruby I18n", "ruby", ("ruby", "driver.rb"), (Spelling("%{NAME}"),), r"%\{\w+\}", "[{}]"),
    Loader("Go fmt", "go", ("go", "run", "driver.go", "fmt"), _printf("%[NUMBER]TYPE"), _PRINTF, r"%|!.?\("),
    Loader(
        "Go text/template",
        "go-template",
        ("go", "run", "driver.go", "template"),
        (Spelling("{{.Name}}"), Spelling("{{ .Name }}")),
        r"\{\{ ?\.\w+ ?\}\}",
        "[{}]",
        _DOUBLE_BRACES,
        own.GO,
    ),
    Loader(
        "Python %",
        "python-format",
        ("python3", "driver.py", "percent"),
        (Spelling("%(NAME)TYPE", extra=_NAMED), Spelling("%TYPE", keeps_order=True, extra=_UNNAMED)),
        _PRINTF,
        r"%|\{'",
    ),
    Loader(
        "Python format",
        "python-brace",
        ("python3", "driver.py", "braces"),
        (
            Spelling("{NAME}", extra=_NAMED),
            Spelling("{INDEX}", extra=_UNNAMED),
            Spelling("{}", keeps_order=True, extra=_UNNAMED),
        ),
        _BRACES,
        "[{}]",
    ),
)
