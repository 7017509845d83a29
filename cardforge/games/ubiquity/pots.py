"""Sharing out a pot."""

from collections.abc import Mapping, Sequence

from cardforge.games.ubiquity.hands import Strength


def share_out(paid: Sequence[int], shown: Mapping[int, Strength], side_pots: bool) -> list[int]:
    """What each seat wins. `shown` holds the hands in the showdown, in order from the dealer's left."""
    won = [0] * len(paid)
    levels = sorted({paid[seat] for seat in shown}) if side_pots else [0]
    for level in levels:
        # A player wins from each other player at most what they paid themselves.
        reach = sum(paid) if level == levels[-1] else sum(min(each, level) for each in paid)
        rivals = {seat: hand for seat, hand in shown.items() if paid[seat] >= level}
        best = max(rivals.values())
        winners = [seat for seat, hand in rivals.items() if hand == best]
        each, odd = divmod(reach - sum(won), len(winners))
        for place, seat in enumerate(winners):
            won[seat] += each + (place < odd)
    return won
