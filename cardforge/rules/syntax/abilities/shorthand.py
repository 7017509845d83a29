"""The shorthand of printed cards, spelt out: what a sentence leaves unsaid, or says by its punctuation."""

import re
from collections.abc import Iterator

from cardforge.rules.syntax.words import in_digits

#: Nothing that could be another card comes between "this card" and "its".
_ITS_OWN = re.compile(
    r"(?i)(\bthis \w+ (?:(?!(?:an?|the|each|every|all|any|target|another|that)\b)[\w+-]+ )+)its\b"
)
_JOIN = re.compile(r"(?i)\b(?:and|but|or|then) (?=\w)")
_SUBJECT = re.compile(r"(?i)(?:when|whenever|if|after) ((?:this|an?|the|\w+ed) \w+|you) ")
_VERB = re.compile(r"(?i)(?:^|[,:] (?:then )?)(?:you may )?(put|deal|place|return|heal|discard|give)\b")
_NO_SUBJECT = re.compile(r"(?i)(?:can|can't|cannot|may|must|\w+[^s]s|(worth|wild))\b")
#: In "your Veve are" and "opponents' Veve", the noun does not show that it is plural.
_SEVERAL = re.compile(
    r"(?i)(^|[,:] )((?:your|their|\w+'s) \w*[^s\W] (?=are |have |get |gain |count )"
    r"|(?:your )?\w+s' \w*[^s\W] )"
)
_PLAINER = (
    (r'"([\w ]{1,30})"', r"\1"),
    (r" ?\(([^()]+)\)", r", \1"),
    (r"(?i)\ban? (\w+)-sided die\b", lambda found: f"a D{in_digits(found[1])}"),
    (r"(?i)\bactivat(?:e|(es)|(ed))\b", lambda found: "play" + ("s" if found[1] else found[2] or "")),
    (r"(?i)^([\w ]+?) on your turn: ", r"On your turn, \1 to "),
    (r"(?i)\bwhile holding (?!this\b|it\b)", "while you hold "),
    (r"(?i)(\d \w+) each(?=\.?$)", r"\1"),
    (r"(?i)(?<!\bEX): ", ", "),
    (r"(?i)(?<!\bis) also\b", ""),
    (r"(?i)^(.*\bwould\b[^,]*, )(.+) instead( and .*)", r"\1instead \2\3"),
    (r"(?i)\b(hand\b.*\b\w+) of (your|their)s\b", r"\1 cards from \2 hand"),
    (r"(?i)\b(hand|pile)\b(.*\b(?:your|their))s\b", r"\1\2 \1"),
    (r"(?i)\bin response to (.+?) being ", r"in response, when \1 is "),
    (r"(?i)\bwhen the (round|hand) ends\b", r"at the end of the \1"),
    (r"(?i)(?<=must) either\b", ""),
    (r"(?i) immediately\b", ""),
    (r"(?i)^(when|whenever|after) (\w+ed|drawn) (?=\w)", r"\1 this card is \2 "),
    (r"(?i)\bnew (cards?)\b", r"\1"),
    (r"; (?!or )", ", then "),
    (r"(?i)^((?:take|steal) \w+ (\w+) from the \w+ with the (?:most|least|fewest))(?=\.?$)", r"\1 \2"),
    (r"(?i)^(the first time) (each \w+) ([^,]+),", r"\1 \3 \2,"),
    (r"(?i)\bpass (them|that player) ", r"give \1 "),
    (r"(?i)\b(that card|it) goes (?=to )", r"move \1 "),
    (r"(?i)\b((?:cannot|can't) (?:place|play)) (?=on )", r"\1 cards "),
    (
        r"(?i)^if (this(?: card)? is in your hand) (at the \w+) and (?:is )?(?:not|isn't) ",
        r"\2, if \1 and this is not ",
    ),
    (r"(?i) instead of its own(?=\.?$)", ""),
    (r"(?i)\bfor every\b", "for each"),
    (r"(?i)\bwhatever (?=its\b)", "regardless of "),
    (r"(?i)\b(cards?) they hold\b", r"\1 in their hand"),
    (r"(?i)\bthe hand of (the \w+ (?:to|on) your (?:left|right))", r"\1's hand"),
    (r"(?i)^(win|lose) (the \w+ [^,]+), and ", r"If you \1 \2, "),
    (r"(?i)\b(loses?) (\w+) (\w+) and (you|they) gain (\w+)(?=\.?$)", r"\1 \2 \3 and \4 gain \5 \3"),
    (r"(?i)\bthrows? (.{1,40}?) away\b", r"discard \1"),
)


def spelt_out(sentence: str) -> Iterator[str]:
    """The sentence, and then what else it may be short for, the likeliest first."""
    # A step that cannot be done is skipped anyway.
    sentence = re.sub(r"(?i),? if (?:they|you) have (?:one|any)(?=\.?$)", "", sentence)
    sentence = re.sub(r"(?i)\b(one|1) of (your|their) hand\b(?! cards)", r"\1 card from \2 hand", sentence)
    plainer = sentence = _SEVERAL.sub(r"\1each of \2", sentence)
    for pattern, plain in _PLAINER:
        plainer = re.sub(pattern, plain, plainer)
    ways = (each for text in dict.fromkeys((sentence, plainer)) for each in _filled_in(text))
    yield from dict.fromkeys(ways)


def _filled_in(sentence: str) -> Iterator[str]:
    yield _ITS_OWN.sub(r"\1this card's", sentence)
    yield sentence
    for join in list(_JOIN.finditer(sentence))[:3]:
        before, after = sentence[: join.end()], sentence[join.end() :]
        subject = _SUBJECT.match(sentence) if "," not in before else None
        for word in (subject[1],) if subject else ("it", "they", *_VERB.findall(before)[-1:]):
            yield f"{before}{word} {after}"
    if "," not in sentence and re.match(r"(?i)(?:if|on|when|whenever|at|after) ", sentence):
        for space in list(re.finditer(" ", sentence))[1:12]:
            yield f"{sentence[: space.start()]},{sentence[space.start() :]}"
    if opening := _NO_SUBJECT.match(sentence):
        yield f"This card {'is ' * bool(opening[1])}{sentence}"
