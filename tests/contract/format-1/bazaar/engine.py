"""Each player has one go at the market."""

from deckwright.engine import CardGame, effect


class Bazaar(CardGame):
    game = "game.yaml"
    plans = {"lamps": [("Lamp", 1, 0), "Rug"], "rugs": ["Rug"]}  # noqa: RUF012

    def set_up(self):
        for player in self.players:
            player.score = 0
            self.show(player.draw(2)[0], to=self.me)

    def moves(self):
        coins = sum(card.coins for card in self.me.hand if card.is_money)
        yield from ((self.buy, card) for card in self.one_of_each(self.market) if card.cost <= coins)

    def buy(self, card):
        self.put(card, self.me.field)
        self.resolve(card)
        for player in self.others:
            self.put(self.make("Debt"), player.field)
        self.end_turn()

    @effect("Score N points")
    def score(self, points):
        self.me.score += points

    def finish_turn(self):
        if self.turns == len(self.players):
            totals = {player: player.score + sum(card.points for card in player.field) for player in self.players}
            self.eliminate(*(player for player in self.players if totals[player] < max(totals.values())))
            self.win(*(player for player in self.players if totals[player] == max(totals.values())))
