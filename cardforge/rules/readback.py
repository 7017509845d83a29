"""An ability, said again from what the checker made of it, so that a designer can see how it was read."""

from cardforge.rules.check.program import Program
from cardforge.rules.designs import Printed
from cardforge.rules.nodes import shown


def understood(program: Program, printed: Printed) -> str:
    abilities = (program.abilities[number] for number in program.printed[printed])
    return " ".join(shown((each.hook, each.test, each.change, each.body)) for each in abilities)
