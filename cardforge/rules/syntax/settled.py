"""A rules file's lines as players need them: each test of an option settled by the setting in force."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from cardforge.model.wording import capital
from cardforge.rules.syntax.declared import Option, setting_key
from cardforge.rules.syntax.lines import Line, sentences

_OTHERWISE = re.compile(r"(?i)otherwise\b[,:]? ?")
_LEADING = re.compile(r"(?i)(otherwise,? )?(if|unless) ([^,:]+)(?:, ?(?:then )?|:$)(.*)")
#: As in a term's "2, if ..." and a choice's label.
_TRAILING = re.compile(r"(?i)(.+?),? if ([^,:]+?)(\.?|:.*)$")
_LISTS_VALUES = re.compile(r"(?i)\b(?:is|are):$")
_CONNECTIVE = re.compile(r"(?i) (and|or) ")


class Settler:
    def __init__(self, options: Iterable[Option], values: Mapping[str, object]) -> None:
        #: By title, the setting in force, as the file words it.
        self._settings: dict[str, str] = {}
        words: set[str] = set()
        for option in options:
            for setting in option.settings:
                words.add(setting)
                if setting_key(setting) == values[option.key]:
                    self._settings[option.title.lower()] = setting
        titles, settings = (
            "|".join(map(re.escape, sorted(each, key=len, reverse=True))) or "(?!)"
            for each in (self._settings, words)
        )
        self._test = re.compile(rf"(?i)\bthe ({titles})(?: option)? (?:is|are) (not )?({settings})\b")

    def lines(self, lines: Iterable[Line]) -> Iterator[Line]:
        """A step that cannot happen is left out, and one that always does loses its "if"."""
        # Of the "if" or "otherwise" before: True if it always holds, False if none so far can.
        settled: bool | None = None
        for line in lines:
            if line.is_remark:
                yield line
                continue
            text, otherwise = line.text, _OTHERWISE.match(line.text)
            if otherwise and settled:
                continue
            if otherwise and settled is False:
                text, otherwise = capital(text[otherwise.end() :]), None
            holds, text = self._line(text) if text else (True, "")
            settled = None if holds is False and otherwise else holds
            if holds is False:
                continue
            children = list((self._values if _LISTS_VALUES.search(text) else self.lines)(line.children))
            if line.body and not children:
                children = [Line(line.number, "Do nothing.")]
            if text or (otherwise and children):
                yield replace(line, text=self._test.sub(self._told, text), children=children)
            else:
                yield from children

    def _values(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Of a term's values the first that holds is taken, so one that always does ends the list."""
        first = True
        for line in lines:
            if line.is_remark:
                yield line
                continue
            otherwise = _OTHERWISE.match(line.text)
            holds, text = self._line(line.text[otherwise.end() :] if otherwise else line.text)
            if holds is False:
                continue
            if not first and (holds or otherwise):
                text = f"Otherwise {text[:1].lower()}{text[1:]}"
            yield replace(line, text=capital(self._test.sub(self._told, text)))
            if holds:
                return
            first = False

    def _line(self, text: str) -> tuple[bool | None, str]:
        """Whether its condition always holds, never does, or depends on play; and what is left to say."""
        if not self._test.search(text) or len(sentences(text)) > 1:
            return None, text
        if found := _LEADING.fullmatch(text):
            otherwise, word, condition, step = found.groups("")
            if not isinstance(left := self._condition(condition), bool):
                return None, text[: found.start(3)] + left + text[found.end(3) :]
            rest = (f"Otherwise, {step}" if step else "Otherwise:") if otherwise else capital(step)
            return left == (word.lower() == "if"), rest
        if found := _TRAILING.fullmatch(text):
            if not isinstance(left := self._condition(found[2]), bool):
                return None, text[: found.start(2)] + left + found[3]
            return left, found[1] + found[3]
        if not isinstance(left := self._condition(text.rstrip(".")), bool):
            return None, capital(left) + "."
        return (None, text) if left else (False, "")

    def _condition(self, condition: str) -> bool | str:
        parts = _CONNECTIVE.split(condition)
        joins = {join.lower() for join in parts[1::2]}
        if len(joins) > 1:
            return condition
        deciding, left = joins == {"or"}, []
        for part in parts[::2]:
            if not (test := self._test.fullmatch(part)):
                left.append(part)
            elif self._holds(test) == deciding:
                return deciding
        return (" or " if deciding else " and ").join(left) or not deciding

    def _holds(self, test: re.Match[str]) -> bool:
        return (self._settings[test[1].lower()].lower() == test[3].lower()) != bool(test[2])

    def _told(self, test: re.Match[str]) -> str:
        """For a test in a sentence too involved to shorten."""
        return f"{test[0].replace(' option ', ' ')} (which is {'so' if self._holds(test) else 'not so'} here)"
