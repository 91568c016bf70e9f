"""Colour and control codes that games share. A project's other languages, or its `tokens`, show the rest."""

from mtprobe_validators.inline.dialects.grammar import Dialect, Scan, has
from mtprobe_validators.patterns import lazy_regex

_BRACKETED = r"\\[A-Za-z]{1,3}\[[0-9]{1,4}\]"  # RPG Maker
_CALLED = r"\$\((?:[a-z]:[^()\s]{1,200}+|/[a-z]|#[0-9A-Fa-f]{3,6}|br2?|li|)\)"  # Patchouli
_SHADED = r"\|c[0-9A-Fa-f]{8}"  # World of Warcraft
_TINTED = r"\[[0-9A-Fa-f]{6}(?:[0-9A-Fa-f]{2})?\]"  # NGUI, closed by [-]
_NAMED = r"~[A-Z]{2,20}+(?:_[A-Z0-9]{1,20}+){1,6}~"  # GTA's buttons
_SHORT = r"&[0-9a-fk-or](?![a-z]*+;)|\^[0-9]|~[a-z]~"  # Bukkit, Quake and GTA
_CODE = lazy_regex(rf"§[0-9A-Za-z!]|{_BRACKETED}|{_CALLED}|{_SHADED}|\|r|{_TINTED}|\[-\]|{_NAMED}|{_SHORT}")


def _scan(text: str) -> Scan:
    scan = Scan()
    for match in _CODE.finditer(text):
        scan.add(match, match[0], noun="code")
    return scan


GAME_CODES = Dialect(
    "game code",
    "§\\$|&^~[",
    _scan,
    # "§4 of the terms" and "§4a" are law.
    mark=has(
        rf"§(?:[a-fk-or!]|[0-9](?:[A-Z][a-z]|[%§\[]))|{_BRACKETED}|\$\((?:l:|/l|br\)|\))|{_SHADED}"
        rf"|{_NAMED}|(?=\[[0-9]*+[A-Fa-f])(?=\[[A-Fa-f]*+[0-9]|\[[Ff]{{6}}){_TINTED}\S|{_TINTED}[^\[]*+\[-\]"
        r"|(?:^|\s)(?:&[0-9a-fk-or]|\^[0-9]|~[a-z]~)[A-Z][a-z]"
    ),
    overrides=True,
    counted=True,
    is_markup=True,
)
