"""What "you", "they", "it", "that many" and the like mean at this point."""

from cardforge.rules.check.phrases.binding import EACH, Binding
from cardforge.rules.nodes import Node
from cardforge.rules.problems import Refused


class Pronouns(Binding):
    def _you(self) -> Node:
        if "you" not in self.frame.known:
            if self.frame.needs_caller is None:
                if self.frame.in_term:
                    remedy = 'write "its owner" or "the current player", or begin it "A player\'s ..."'
                    raise Refused("needs a player, and does not say which.", remedy)
                remedy = 'put it under "Each player:" or "Take turns:", or begin it "Each player ..."'
                raise Refused("needs a player, but here it is nobody's turn.", remedy)
            self.frame.needs_caller()
        return ("you",)

    def _actor(self) -> Node:
        if not self.frame.subject:
            self._you()
        return ("actor",)

    def _they(self) -> Node:
        if chosen := self.latest("player"):
            if self.frame.in_term and "player" in self.frame.known:
                remedy = 'write "you" or "your" for the player whom the term is about'
                raise Refused('has "they" or "their" after a second player.', remedy, "two-readings")
            return chosen.var
        if not self.frame.subject:
            self.frame.check_clear("player")
        if "player" not in self.frame.known and not self.frame.subject:
            if not self.frame.has_you:
                self.need("they")
            self._you()
        return ("they",)

    def _their(self) -> Node:
        if self.frame.subject and self.latest("player"):
            raise Refused(
                'has "their" after two players.', 'write "their own" or "that player\'s"', "two-readings"
            )
        return ("actor",) if self.frame.subject else self._they()

    def _it(self) -> Node:
        if "it" in self.frame.known or self.frame.it_is_this:
            self.frame.check_clear("it")
        if self.frame.it_is_this and "card" not in self.frame.known:
            return ("this",)
        if "it" not in self.frame.known:
            self.need("that")
        return ("it",)

    def _verbs_card(self) -> Node:
        if "it" not in self.frame.known:
            self.need("that")
        return ("it",)

    def _its(self) -> Node:
        each = self.latest("card")
        return each.var if each and each.how == "all" and self.scope and self.scope.acting else self._it()

    def _its_own(self) -> Node:
        """The card that this step has already named."""
        cards = [one for one in (self.scope.binders if self.scope else []) if one.sort == "card"]
        if not cards:
            raise Refused('has "its" before its card.', "name the card in full", "two-readings")
        return cards[-1].var

    def _host(self, card: Node, _kind: Node | None = None) -> Node:
        return ("host", self.part("f", card))

    def _owner(self, card: Node) -> Node:
        """In "return the top card of the trick to its owner's hand", it is that card's owner."""
        named = self.scope and self.scope.acting and any(one.sort == "card" for one in self.scope.binders)
        return ("owner", self.part("f", ("its-own",) if card == ("its",) and named else card))

    def _that_team(self) -> Node:
        if team := self.latest("team"):
            return team.var
        return ("that-team",) if "team" in self.frame.known else self.resolved(("team-of", ("you",)))

    def _chosen_card(self) -> Node:
        if self.frame.chose_card is False:
            remedy = 'name it as it is chosen, as in "Choose a card ... as the pick.", and write "the pick"'
            raise Refused('speaks of "the chosen card" after another was moved.', remedy, "two-readings")
        return self.resolved(("that",))

    def _other_team(self) -> Node:
        ours = ("that-team",) if "each team" in self.frame.known else ("team-of", ("actor",))
        if ours[0] == "team-of" and not self.frame.has_actor:
            raise Refused(
                'does not say which team is "the other".', "name a player's team, as in \"the dealer's team\""
            )
        if self.declared.teams > 2:
            raise Refused('has "the other team", but there are several.', "name a player's team")
        return self.resolved(("first", ("phrase", "team", "all", None, ("except", ours))))

    def _it_team(self) -> Node:
        if "each team" not in self.frame.known:
            raise Refused('has "it" for a team outside "Each team:".', 'write "that team" or "your team"')
        return ("that-team",)

    def _that_value(self, name: str) -> Node:
        return self.resolved(
            ("that-word" if self.declared.attributes["card", name].sort == "word" else "that-number",)
        )

    def _those(self) -> Node:
        self.need("those")
        return ("phrase", "card", "all", None, ("where", ("mentioned", EACH)))

    def _the_rest(self) -> Node:
        if self.frame.rest is None:
            remedy = 'name them, as in "the rest of the market"; or pick first, as in "Take 1 of them."'
            raise Refused('has "the rest", and does not say of what.', remedy, "two-readings")
        return self.resolved(self.frame.rest)

    def _moved_count(self) -> Node:
        return ("count", self._those())

    def _that_many(self) -> Node:
        self.frame.check_clear("amount")
        return self.resolved(("moved-count",) if self.frame.counts_cards else ("that-much",))

    def _that_much(self) -> Node:
        self.frame.check_clear("amount")
        return self.resolved(("that-number",))

    def _paid_in(self, name: str) -> Node:
        if name not in self.program.paid_in:
            remedy = f'say which, as in "Pay 2 from the {name} to your score." or "Split ... in chips."'
            raise Refused(f"does not say which of a player's numbers goes with the {name}.", remedy)
        return self.resolved(("read", "player", self.program.paid_in[name], ("actor",)))

    def _any_number(self) -> Node:
        raise Refused(
            'has "any number", which belongs only in "when ..." or "before ...".',
            'write "Choose a number from 1 to 5."',
        )

    def need_chooser(self) -> None:
        if not (self.scope and self.scope.acting):
            raise Refused("has a choice where nobody can make one.", 'write "Choose a number ..." before it')

    def _picked_number(self, low: Node, high: Node) -> Node:
        self.need_chooser()
        return self.bind("choice", "number", ("numbers", self.part("e", low), self.part("e", high)))

    def _picked_from(self, *numbers: int) -> Node:
        self.need_chooser()
        return self.bind("choice", "number", ("listed", *numbers))

    def _latest_pile(self) -> Node:
        self.frame.check_clear("latest pile")
        return self.resolved(("that-pile",))

    def _it_pile(self) -> Node:
        self.need("that-pile")
        return ("that-pile",)

    def _next_such(self, players: Node, after: Node | None, leftwards: Node | int = 0) -> Node:
        """The first of them after a player, or else after the actor, in turn order."""
        start, way = self.part("f", after) if after else self._actor(), leftwards or ("direction",)
        order = ("ordered", ("seats-after", EACH, start, way), -1)
        return ("first", (*self.part("m", players), order))

    def _that_column(self) -> Node:
        if "column" not in self.frame.known:
            raise Refused(
                'speaks of "that column" outside a loop over columns.',
                'put it under "For each column in ...:"',
            )
        return ("phrase", "pile", "any", None, ("that-column",))
