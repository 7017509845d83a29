"""Text that YAML misreads for want of quotes, and how to write it instead."""

import re

import yaml

from cardforge.model.cards import CARD_KEYS

_LONGEST_LINE = 2000
_KEYED = re.compile(r"( *(?:- +)*\w[\w ]*: +)(\S.*?)( +# .*)?")
_IN_BRACES = re.compile(r"([{,] *\w+: +)([^\s\"'{\[,][^{}]*?)(?= *(?:, *\w+: |\}))")
#: Such as art/{name}.png, whose braces YAML takes for its own when it is inside others.
_WITH_BRACES = re.compile(
    r"([{,] *\w+: +)([^\s\"'{}\[,:][^\"{},:]*(?:(?:\{\{[^{},:]+\}\}|\{[^{},:]+\})[^\"{},:]*?)+)(?= *[,}])"
)


def in_quotes(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def requoted(line: str, *, in_brackets: bool) -> str | None:
    """A line that is not YAML, with the quotes that make it so; or None if quotes are not what it lacks."""
    line = line.rstrip()
    if len(line) > _LONGEST_LINE or _parses(line):
        return None
    keyed = _KEYED.fullmatch(line)
    if keyed and not in_brackets and _is_prose(keyed[2]):
        mended = keyed[1] + in_quotes(keyed[2]) + (keyed[3] or "")
    else:
        mended = _IN_BRACES.sub(_quote_prose, line)
        mended = _WITH_BRACES.sub(lambda pair: pair[1] + in_quotes(pair[2]), mended)
    return mended.strip() if _parses(mended) else None


def _quote_prose(pair: re.Match[str]) -> str:
    return pair[1] + in_quotes(pair[2]) if ": " in pair[2] and _is_prose(pair[2]) else pair[0]


def _is_prose(value: str) -> bool:
    """It is not if it looks like keys that were run together, or like a quote or a bracket gone wrong."""
    if re.fullmatch(r"(?:[a-z_]+: +)+\S+", value) or (value[0] in "|>" and len(value) < 4):
        return False
    if any(key in CARD_KEYS for key in re.findall(r"\b([a-z_]+): +\S+$", value)):
        return False
    if value[0] in "\"'":
        return value[-1] != value[0] and value.count(value[0]) > 1
    return value[0] not in "[{" or all(value.count(a) == value.count(b) for a, b in ("[]", "{}"))


def _parses(line: str) -> bool:
    try:
        list(yaml.parse(line, yaml.BaseLoader))
    except yaml.YAMLError:
        return False
    return True
