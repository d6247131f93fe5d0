# yaml-language-server: $schema=fighter.schema.json
format: 1
game: fighter
cards:
  - name: X Light Attack
    choose: {X: [High, Mid, Low]}
    range: within 2
    strength: "[10 / 5 / 1]"
    max_copies: 6
  - name: X Heavy Attack
    choose: {X: [High, Mid, Low]}
    range: exactly 1
    strength: "[16 / 9 / 3]"
    effects: [push]
    max_copies: 4
    image: gauntlet
  - {name: Mid Jab, range: exactly 1, strength: "[7 / 6 / 4]", max_copies: 6, flavor: Not clever. Still lands.}
  - {name: Low Sweep Kick, range: exactly 2, strength: "[11 / 7 / 2]", effects: [forward], max_copies: 4}
  - {name: High Rising Uppercut, range: exactly 1, strength: "[12 / 8 / 3]", effects: [aerial], max_copies: 4}
  - {name: Mid Tiger Palm, range: within 2, strength: "[9 / 6 / 2]", effects: [push], max_copies: 4}
  - name: Diving Hawk
    range: within 2
    strength: "[8 / 6 / 3]"
    aerial_effects: [forward, push]
    max_copies: 4
    flavor: What goes up comes down on you.
  - name: Shoulder Grab
    range: exactly 1
    strength: "[9 / 7 / 5]"
    effects: [push, push]
    max_copies: 3
    flavor: No guard stops a throw.
  - {name: X Fireball, choose: {X: [High, Low]}, range: at least 3, strength: "[13 / 7 / 2]", max_copies: 6}
  - {name: Mid Chain Hook, range: at least 2, strength: "[6 / 4 / 2]", effects: [pull], max_copies: 4}
  - {name: Low Shock Wave, range: 2 to 3, strength: "[9 / 6 / 3]", effects: [push], max_copies: 4}
  - name: High Crane Kick
    range: exactly 2
    strength: "[10 / 7 / 3]"
    effects: [backward]
    max_copies: 4
    image: heron
  - name: Mid Dragon Finisher
    range: within 2
    strength: "[4 / 8 / 10]"
    max_copies: 2
    flavor: Save it for the last round.
  - {name: Mid Comet Beam, range: exactly 4, strength: "[22 / 12 / 5]", max_copies: 2, flavor: Corner to corner.}
  - name: Low Wolf Lunge
    range: "within [1 / 2 / 3]"
    strength: "[11 / 7 / 4]"
    aerial_effects: [pull]
    max_copies: 3
    flavor: It smells a limp from across the stage.
  - {name: Dash, effects: [forward, forward], max_copies: 4, flavor: Distance is only a suggestion.}
  - name: Back Flip
    effects: [backward, backward]
    max_copies: 4
    image: monkey
    flavor: Leave while it is your idea.
  - {name: Leap, effects: [aerial, forward], max_copies: 4, flavor: Go over the guard.}
  - {name: High Guard, trigger: true, blocks: [high, mid, aerial], max_copies: 4}
  - {name: Low Guard, trigger: true, blocks: [low, mid], max_copies: 4, image: turtle}
  - name: Scorpion Counter
    trigger: true
    blocks: [mid]
    range: within 2
    strength: "[8 / 5 / 2]"
    max_copies: 3
  - {name: Ghost Step, trigger: true, blocks: [high, low], effects: [backward], max_copies: 3}
