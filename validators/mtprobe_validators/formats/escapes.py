"""What the formats with backslash escapes share."""

C_ESCAPES = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}


def join_surrogates(text: str) -> str:
    """Make one character of each escaped UTF-16 pair."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
