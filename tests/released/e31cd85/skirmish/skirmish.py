"""Skirmish, a small trick-taking game, as a cardforge plugin."""

from pathlib import Path

from pydantic import Field

from cardforge.plugin import OVER, Bot, Game, GameSpec, Options, Sentence, State, Words, effects, shuffle

BOUNTY = Sentence(
    "This {card} scores {points:int} extra point(s) when it wins a trick.",
    effect=lambda points: points,
    example="This card scores 2 extra points when it wins a trick.",
)


class Rules(Options):
    hand: int = Field(default=5, ge=1, le=20, description="Cards dealt to each player in a round.")
    target: int = Field(default=12, ge=1, le=500, description="The score that wins the game.")


class Skirmish(Game):
    def __init__(self, decks, options, players):
        self.cards, self.rules, self.players = decks[0].designs, options, players
        self.power = [card.fields.get("power", 0) for card in self.cards]
        self.bounties = [effects(card, [BOUNTY]) for card in self.cards]

    def start(self, rng, record):
        return Table(self, rng, record)


class Table(State):
    """A card is its index in game.cards, and an action is the card to play."""

    def __init__(self, game, rng, record):
        super().__init__(rng, record)
        self.game, self.scores, self.trick, self.played = game, [0] * game.players, [], []
        self.deal()
        record.deal(self.hands)

    def deal(self):
        self.stock = [index for index, card in enumerate(self.game.cards) for _ in range(card.copies)]
        shuffle(self.stock, self.rng)
        self.hands = [sorted(self.stock.pop() for _ in range(self.game.rules.hand)) for _ in self.scores]
        self.played, self.to_act = [], self.rounds % self.game.players

    def legal_actions(self):
        return [] if self.to_act == OVER else sorted(set(self.hands[self.to_act]))

    def play(self, card):
        self.hands[self.to_act].remove(card)
        self.trick.append((self.to_act, card))
        self.played.append(card)
        self.record.tell("play", seat=self.to_act, card=self.game.cards[card].name)
        self.to_act = (self.to_act + 1) % self.game.players
        if len(self.trick) == self.game.players:
            self.take_trick()

    def take_trick(self):
        seat, card = max(self.trick, key=lambda played: self.game.power[played[1]])
        self.scores[seat] += 1 + sum(points for _, points in self.game.bounties[card])
        self.record.usable.update((card, index) for index, _ in self.game.bounties[card])
        self.record.tell("trick", seat=seat, score=self.scores[seat])
        self.trick, self.to_act, best = [], seat, max(self.scores)
        if not self.hands[seat]:
            self.rounds += 1
            self.record.score(self.scores)
            if best >= self.game.rules.target and self.scores.count(best) == 1:
                self.winners, self.to_act = (self.scores.index(best),), OVER
            else:
                self.deal()

    def view(self, seat):
        return {"hand": self.hands[seat][:], "trick": [c for _, c in self.trick], "scores": self.scores[:]}

    def redeal(self, seat):
        others = [hand for number, hand in enumerate(self.hands) if number != seat]
        self.stock = sorted(self.stock + [card for hand in others for card in hand])
        shuffle(self.stock, self.rng)
        for hand in others:
            hand[:] = sorted(self.stock.pop() for _ in hand)

    def census(self):
        return self.stock + self.played + [card for hand in self.hands for card in hand]


class Thrifty(Bot):
    """Takes the lead as cheaply as it can, and otherwise throws its weakest card."""

    def choose(self, seat, actions):
        power = self.game.power
        to_beat = max((power[card] for card in seat.view()["trick"]), default=-1)
        return min(actions, key=lambda card: (power[card] <= to_beat, power[card]))


class Talk(Words):
    def view(self, view):
        trick = ", ".join(self.action(view, card) for card in view["trick"]) or "nothing"
        return [f"Scores: {view['scores']}. On the table: {trick}.", "Play a card."]

    def action(self, view, card):
        return f"{self.game.cards[card].name} ({self.game.power[card]})"

    def event(self, event, secrets):
        did = f"plays {event['card']}" if "card" in event else f"takes the trick, and has {event['score']}"
        return f"{self.names[event['seat']]} {did}."


SPEC = GameSpec(
    name="skirmish",
    title="Skirmish",
    summary="The most powerful card takes the trick.",
    players=range(2, 5),
    create=Skirmish,
    options=Rules,
    sentences=[BOUNTY],
    notes_usable=True,
    fields={"power": "int"},
    seats=lambda deck, options, players: deck.size >= options.hand * players,
    bot=Thrifty,
    words=Talk,
    template=Path(__file__).with_name("rules.html"),
    starter=Path(__file__).with_name("deck.yaml"),
)
