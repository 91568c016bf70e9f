"""The languages in which the local check of meaning can judge."""

from mtprobe_validators.language.tags import language_of, usual_code

# Those that both LaBSE and mDeBERTa were trained on, by their model cards. Their Norwegian is both standards.
_KNOWN = frozenset(
    """
    af am ar as az be bg bn bs ca cs cy da de el en eo es et eu fa fi fil fr fy ga gd gl gu ha he hi hr hu hy
    id is it ja jv ka kk km kn ko ku ky la lo lt lv mg mk ml mn mr ms my nb ne nl nn or pa pl pt ro ru si sk
    sl so sq sr su sv sw ta te th tr ug uk ur uz vi xh yi zh
    """.split()  # noqa: SIM905
)


def is_known_to_models(tag: str) -> bool:
    return usual_code(language_of(tag)) in _KNOWN
