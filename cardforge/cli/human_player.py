"""`play` at the terminal: it shows a person the table and reads their choice."""

import re
from collections.abc import Iterable, Set
from typing import TYPE_CHECKING

from rich.columns import Columns
from rich.text import Text

from cardforge.cli.output import console, plain, say
from cardforge.model.cards import Card, folded
from cardforge.model.findings import nearest
from cardforge.model.wording import shared_lines

if TYPE_CHECKING:
    from cardforge.jobs.play import Question

HELP = "Type a choice’s number. You can also type a card’s name to read it, abilities, table, help or quit."


class HumanPlayer:
    def __init__(self, cards: Iterable[Card], aim: str, shared: bool) -> None:
        #: Two decks may each have a card of one name.
        self.cards: dict[str, list[Card]] = {}
        for card in cards:
            self.cards.setdefault(folded(card.name), []).append(card)
        self.aim = aim
        self.shared = shared
        self.interrupted = False
        self.seated: str | None = None
        #: What each person at a shared keyboard missed while the screen was another's.
        self.story: list[str] = []
        self.seen: dict[str, int] = {}

    def tell(self, line: str) -> None:
        self.story.append(line)
        say(line)

    def ask(self, name: str, question: "Question") -> int | None:
        table = question.brief or question.table
        try:
            if self.shared and self.seated != name:
                self._hand_over(name)
                # The grids that they saw have been cleared from the screen.
                table = question.table
            self.seen[name] = len(self.story)
            self._show(table, question.choices)
            return self._read(name, question)
        except (EOFError, KeyboardInterrupt) as left:
            self.interrupted = isinstance(left, KeyboardInterrupt)
            say()
            return None

    def _hand_over(self, name: str) -> None:
        if console().is_terminal:
            # The second code clears the scrollback, where the last player's hand would still be.
            print("\x1b[2J\x1b[3J\x1b[H", end="", flush=True)
            say("\n".join(self.story[self.seen.get(name, 0) :]))
        _line(f"Pass the keyboard to {name}, then press Enter. ")
        self.seated = name

    def _show(self, table: list[str], choices: list[str]) -> None:
        say("\n" + "\n".join(table[:-1]))
        say(table[-1] if table else "", style="bold")
        numbered = [plain(f"{number:>3}. {choice}") for number, choice in enumerate(choices, 1)]
        if len(choices) > 16 and console().is_terminal:
            console().print(Columns(map(Text, numbered), column_first=True))
        else:
            say("\n".join(numbered))

    def _read(self, name: str, question: "Question") -> int | None:
        choices = question.choices
        numbers = {str(number): number - 1 for number in range(1, len(choices) + 1)}
        while True:
            typed = folded(_line(f"{name}, your choice (1 to {len(choices)}): ")).rstrip(".")
            if typed in numbers:
                return numbers[typed]
            if typed in ("q", "quit", "exit"):
                # One stray letter must not end a game, so the short form is confirmed.
                if typed != "q" or folded(_line("Leave the game? Type yes to leave: ")) in ("y", "yes"):
                    return None
            elif typed in ("?", "h", "help"):
                say(f"{self.aim}\n{HELP}\nThe command cardforge rulebook writes the whole rules.")
            elif typed in ("t", "table"):
                self._show(question.table, choices)
            elif typed in ("a", "abilities"):
                say("\n".join(self._abilities(question.in_sight)) or "No card has an ability here.")
            elif named := self._named(typed):
                say("\n".join(dict.fromkeys(_described(card) for key in named for card in self.cards[key])))
            else:
                say(f"That is not one of the choices. {HELP}", style="yellow")

    def _abilities(self, in_sight: Set[str] | None) -> list[str]:
        cards = (card for key in sorted(self.cards) for card in self.cards[key])
        return shared_lines(
            (card.name, " ".join(card.abilities))
            for card in cards
            if in_sight is None or card.name in in_sight
        )

    def _named(self, typed: str) -> list[str]:
        """A name may be typed in part, or as a grid shows it, with dots for what is left out."""
        parts = re.split(r"…|\.{2,}", typed.rstrip("*"))
        wanted = re.compile(".*".join(map(re.escape, parts[:3])))
        named = [key for key in self.cards if wanted.search(key) and (parts == [key] or "".join(parts)[2:])]
        close = None if named else nearest(typed, self.cards, 0.75)
        return [close] if close else sorted(named, key=lambda key: parts != [key])[:6]


def _line(prompt: str) -> str:
    try:
        return input(plain(prompt))
    except UnicodeDecodeError:
        return ""


def _described(card: Card) -> str:
    stats = {"Growth": card.growth, "Ubiquity": card.ubiquity, "Health": card.health, "Attack": card.attack}
    facts = [(card.type or "").title(), card.kind]
    facts += [f"{key} {value}" for key, value in (stats | card.fields).items() if value is not None]
    text = " ".join((*card.abilities, card.text or ""))
    return f"{card.name}: {', '.join(filter(None, facts))}. {text}".strip()
