"""The self-taught bot, for a game that is stepped. It is shown only a table that its seat has imagined."""

from random import Random

from cardforge.bots.search import OwnSearch
from cardforge.engine.bot import Seat
from cardforge.rules.play.game import RulesGame, RulesState, table_seed


class LearntBot(OwnSearch):
    game: RulesGame

    def choose(self, seat: Seat, actions: list[int]) -> int:
        state = seat.imagine(Random(self.rng.random()))
        assert isinstance(state, RulesState)
        if state.to_act != seat.number:
            return actions[0]
        self.game.ready_bot()
        with state.loaded() as machine:
            machine["Work.effort"] = self.effort
            machine.run("seed_players", *table_seed(self.rng))
            machine.run("resume")
            index = machine.run("search") if self.effort else machine.run("learnt_choice", seat.number + 1)
        # Where a rule's test reads hidden cards, the imagined table may offer what the real one does not.
        return next(
            (one for one, option in state.options.items() if option["index"] == index and one in actions),
            actions[0],
        )
