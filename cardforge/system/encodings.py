"""Which encoding a file's bytes are in."""

# What editors and spreadsheets save in. Among all the encodings there are, a short file fits too many.
_LIKELY = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp850", "mac-roman", "cp1251", "gb18030", "big5hkscs", "cp932", "cp949",
    "cp1250", "cp1253", "cp1254", "cp1255", "cp1256",
)  # fmt: skip
# With only an accent or two the scores are close, and Western Windows is by far the commonest source.
_WEIGHTS = {"cp1252": 1.1} | dict.fromkeys(("cp1250", "cp1253", "cp1254", "cp1255", "cp1256"), 0.55)
#: The names that `encoding_of` gives to text with a byte-order mark.
MARKED = ("utf-8-sig", "utf-16", "utf-32")


def encoding_of(data: bytes) -> str | None:
    """None if it does not look like text. ASCII counts as UTF-8, so that any letter can be written back."""
    from chardet import detect_all

    guesses = detect_all(data, True, max_bytes=len(data) + 1, include_encodings=_LIKELY, compat_names=False)
    best = max(guesses, key=lambda one: one["confidence"] * _WEIGHTS.get(one["encoding"] or "", 1))
    return "utf-8" if best["encoding"] == "ascii" else best["encoding"]
