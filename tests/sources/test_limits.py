import pytest

from benchmarks.authoring import OVERSIZED, lint_oversized
from cardforge.model import limits
from cardforge.sources.read.reader import read_deck

# The benchmark also tries the cases that differ from these only in size or format.
_SLOW = ("19 MB", "a million", "designs in", "repeated", "one file")


@pytest.mark.parametrize("case", [c for c in OVERSIZED if c == "designs in CSV" or not c.startswith(_SLOW)])
def test_each_limit_is_refused_by_name_with_memory_capped(case, tmp_path):
    done = lint_oversized(case, tmp_path)
    assert done.status == 1
    assert OVERSIZED[case][0] in done.output
    assert "Traceback" not in done.output


def test_a_deck_at_the_limits_is_read(save):
    rows = "".join(f"C{number},5,,\n" for number in range(limits.DESIGNS - 250))
    most = f"Most,{limits.COPIES},{'x' * limits.FIELD_CHARACTERS},\n"
    rest = "".join(f"D{number},1,,\n" for number in range(248)) + f"Last,2,,{limits.DICE}D6\n"
    deck = read_deck(save("c.csv", f"name,copies,text,health\n{rows}{most}{rest}"))
    assert (len(deck.cards), deck.size) == (limits.DESIGNS, limits.CARDS)
