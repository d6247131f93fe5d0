format: 1
id: harbour-duel
extends: dice-duel
engine: dice-duel
