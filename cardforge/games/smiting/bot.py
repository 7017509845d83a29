"""Smiting's heuristic bot: it always attacks, and blocks when the damage would cost another card less."""

from collections import Counter
from functools import lru_cache

from cardforge.engine.bot import Bot, Seat
from cardforge.games.smiting import moves
from cardforge.games.smiting.game import Smiting
from cardforge.games.smiting.moves import ATTACK, BLOCK, DECLINE, SWAP, Unit, View, beside, blocker_row
from cardforge.model.dice import Dice

#: In points of Health: what a card is worth for standing there, and for each point of its average Attack.
BODY, ARMS = 3.0, 2.5
#: The worth of each point of an attack that a blocker must sit out.
TEMPO = 0.5


@lru_cache(maxsize=4096)
def _blow(dice: Dice, extra: int, health: int) -> tuple[float, float]:
    """The chance that a roll plus `extra` removes a card, and the Health that it takes on average."""
    if sum(number * sides for number, sides in dice.groups) > 400:
        # Too many outcomes to list, and so many dice land close to their average.
        return float(dice.mean + extra >= health), min(health, max(0.0, dice.mean + extra))
    chances: dict[int, float] = {dice.bonus + extra: 1.0}
    for number, sides in dice.groups:
        for _ in range(number):
            after: Counter[int] = Counter()
            for total, chance in chances.items():
                after.update({total + face: chance / sides for face in range(1, sides + 1)})
            chances = dict(after)
    removes = sum(chance for total, chance in chances.items() if total >= health)
    return removes, sum(chance * min(health, max(0, total)) for total, chance in chances.items())


class SmitingBot(Bot):
    game: Smiting

    def choose(self, seat: Seat, actions: list[int]) -> int:
        if len(actions) == 2 and ATTACK <= actions[1] < BLOCK:
            return actions[1]
        view: View = seat.view()
        if view.phase == moves.ATTACKING:
            enemy = view.grids[1 - view.seat]
            return max(
                actions[1:], key=lambda a: self._harm(view, view.seat, enemy[a - ATTACK][0]), default=0
            )
        if view.phase == moves.BLOCKING:
            return min(actions, key=lambda action: self._blocking(view, action))
        return max(actions, key=lambda action: self._front_row(view, action))

    def shortlist(self, seat: Seat, actions: list[int]) -> list[int]:
        choice = self.choose(seat, actions)
        if actions[-1] >= SWAP or choice in range(ATTACK, BLOCK):
            return [choice, *(a for a in actions if a != choice and ATTACK <= a < BLOCK)]
        return [choice, *(action for action in actions if action != choice)]

    def _harm(self, view: View, attacker: int, unit: Unit) -> float:
        """What the attack now being made would cost this card's owner."""
        traits, grid = self.game.traits, view.grids[attacker]
        dice, own = traits[grid[view.column][view.row].card].attack, traits[unit.card]
        boost = sum(traits[neighbour.card].boost for neighbour in beside(grid, view.column, view.row))
        removes, lost = _blow(dice, boost - own.armour, unit.health) if dice else (0.0, 0.0)
        regained = sum(dice.mean for dice in own.regains)
        worth = BODY + ARMS * (self.game.force[unit.card] + 2 * own.boost) + 2 * (regained + own.armour)
        return lost + removes * worth - (1 - removes) * min(lost, regained)

    def _blocking(self, view: View, action: int) -> float:
        grid, attacker = view.grids[view.seat], 1 - view.seat
        if action == DECLINE:
            return self._harm(view, attacker, grid[view.target][0])
        column = action - BLOCK
        unit = grid[column][blocker_row(column, view.target)]
        sits_out = unit.ready_at <= view.turns[view.seat] + 1 and self.game.traits[unit.card].ex_turns > 1
        return self._harm(view, attacker, unit) + TEMPO * sits_out * self.game.force[unit.card]

    def _front_row(self, view: View, action: int) -> float:
        """Frail attackers are best placed out of harm's way, and Totems between attackers."""
        force, traits = self.game.force, self.game.traits
        front = [column[0] for column in view.grids[view.seat] if column]
        if action != DECLINE:
            one, other = divmod(action - SWAP, 100)
            front[one], front[other] = front[other], front[one]
        worth = 0.0
        for column, (unit, facing) in enumerate(zip(front, view.grids[1 - view.seat], strict=False)):
            threat = next((force[enemy.card] for enemy in facing if force[enemy.card]), 0.0)
            neighbours = front[max(0, column - 1) : column] + front[column + 1 : column + 2]
            worth += sum(traits[each.card].boost for each in neighbours) * (force[unit.card] > 0)
            worth -= force[unit.card] * min(1.0, threat / unit.health)
        return worth
