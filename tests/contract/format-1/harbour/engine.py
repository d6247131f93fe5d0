"""Ships are loaded in secret, and whoever first lands enough cargo wins."""

from deckwright.engine import Card, CardGame, odds


class Harbour(CardGame):
    game = "game.yaml"
    zones = {"hold": "owner"}  # noqa: RUF012
    shared_zones = {"quay": "everyone"}  # noqa: RUF012
    in_sight = ("berth",)
    most_turns, most_moves, horizon = 30, 500, 2

    def set_up(self):
        self.quay.append(Card("Crane", cargo=0))
        for player in self.players:
            player.landed = 0
            for card in list(player.dock):
                self.put(card, player.draw_pile, top=True)
            player.draw(2)

    def start_turn(self):
        if not self.me.draw():
            self.lose(self.me)

    def moves(self):
        yield from ((self.load, card) for card in self.me.hand)
        yield from ((self.land, card) for card in self.me.hold)
        yield self.end_turn

    def load(self, card):
        card.berth = self.chance.randint(1, self.settings["berths"])
        self.put(card, self.me.hold)

    def land(self, card):
        self.holder(card).landed += card["cargo"]
        self.credit(card, card.cargo)
        self.tell(f"{self.me.name} lands {card.name}, worth {card.cost}.")
        self.put(card, self.me.discard)
        if self.me.landed >= self.settings["goal"]:
            self.win(self.me)

    def finish_turn(self):
        self.shuffle(self.me.draw_pile)
        if self.turns == 20:
            self.tie()

    def rate(self, move, *things):
        return things[0].cargo if things else -1

    def prospects(self, player):
        return odds((self.players[player].landed - self.players[1 - player].landed) / 4)
