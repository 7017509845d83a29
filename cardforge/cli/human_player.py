"""`play` at the terminal: it shows a person the table and reads their choice."""

from collections.abc import Sequence

from rich.columns import Columns
from rich.text import Text

from cardforge.cli.output import console, plain, say
from cardforge.model.cards import Card, folded
from cardforge.model.deck import Deck
from cardforge.model.findings import nearest

HELP = "Type a choice’s number. You can also type a card’s name to read it, table, help or quit."


class HumanPlayer:
    def __init__(self, decks: Sequence[Deck], aim: str, shared: bool) -> None:
        self.cards = {folded(card.name): card for deck in decks for card in deck.designs}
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

    def ask(self, name: str, table: list[str], choices: list[str]) -> int | None:
        try:
            if self.shared and self.seated != name:
                self._hand_over(name)
            self.seen[name] = len(self.story)
            self._show(table, choices)
            return self._read(name, table, choices)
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

    def _read(self, name: str, table: list[str], choices: list[str]) -> int | None:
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
                self._show(table, choices)
            elif named := [
                c for key, c in self.cards.items() if typed in key and (typed == key or typed[2:])
            ]:
                say("\n".join(map(_described, named[:6])))
            elif close := nearest(typed, self.cards, 0.75):
                say(_described(self.cards[close]))
            else:
                say(f"That is not one of the choices. {HELP}", style="yellow")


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
