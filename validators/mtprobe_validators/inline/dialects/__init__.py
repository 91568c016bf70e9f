"""Placeholder dialects. To add one, write its scanner and give it a line here."""

from mtprobe_validators.inline.dialects.dotnet import DOTNET
from mtprobe_validators.inline.dialects.fluent import FLUENT
from mtprobe_validators.inline.dialects.grammar import Dialect
from mtprobe_validators.inline.dialects.i18next import I18NEXT
from mtprobe_validators.inline.dialects.java import JAVA
from mtprobe_validators.inline.dialects.laravel import LARAVEL
from mtprobe_validators.inline.dialects.mustache import MUSTACHE
from mtprobe_validators.inline.dialects.printf import ANDROID, APPLE, C
from mtprobe_validators.inline.dialects.python_brace import PYTHON_BRACE
from mtprobe_validators.inline.dialects.python_percent import PYTHON_PERCENT
from mtprobe_validators.inline.dialects.qt import QT
from mtprobe_validators.inline.dialects.ruby import RUBY
from mtprobe_validators.inline.dialects.shell import SHELL

DIALECTS: dict[str, tuple[Dialect, ...]] = {
    "printf": (C,),
    "apple": (APPLE,),
    "android": (ANDROID,),
    "python": (PYTHON_PERCENT, PYTHON_BRACE),
    "python-format": (PYTHON_PERCENT,),
    "python-brace": (PYTHON_BRACE,),
    "java": (JAVA,),
    "dotnet": (DOTNET,),
    "i18next": (I18NEXT,),
    "mustache": (MUSTACHE,),
    "ruby": (RUBY,),
    "qt": (QT,),
    "shell": (SHELL,),
    "laravel": (LARAVEL,),
    "fluent": (FLUENT,),
}

# ICU messages branch, so they are parsed into trees. The value says whether apostrophes quote.
ICU_SYNTAXES = {"icu": True, "flutter": False}

SYNTAXES = (*DIALECTS, *ICU_SYNTAXES)
