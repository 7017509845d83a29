"""What is wrong with a rules file or an ability."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    code: str
    message: str
    help: str
    line: int = 0


class Refused(Exception):
    """One sentence cannot be used. `why` follows the quoted sentence in a message."""

    def __init__(self, why: str, help: str, code: str = "bad-rule") -> None:
        super().__init__(why, help, code)
        self.why, self.help, self.code = why, help, code

    def at(self, line: int, sentence: str) -> Problem:
        return Problem(self.code, f'"{sentence}" {self.why}', self.help, line)
