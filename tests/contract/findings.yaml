# Every rule id that the product gives of itself, with a command line and the files that lead to it.
# Programs match these ids, so each case keeps its own.
files:
  game.yaml: |
    format: 1
    id: test
    fields: {attack: {type: integer}}
    required: [attack]
    cost: {body: 6 / card.attack}
    rules: {size: {count: copies, max: 3}}
  cards.csv: "name,attack\nFox,2\nOwl,3\n"

cases:
  syntax: {run: validate deck.yaml -g game.yaml, deck.yaml: "cards: [Fox\n"}
  too-large: {run: render deck.txt -g game.yaml --pool cards.csv, deck.txt: "90000 Fox\n"}
  missing-field: {run: validate cards.csv -g game.yaml, cards.csv: "name,attack\nFox,2\nOwl,\n"}
  invalid-field: {run: validate cards.csv -g game.yaml, cards.csv: "name,attack\nFox,lots\n"}
  unknown-field: {run: validate cards.csv -g game.yaml, cards.csv: "name,attack,smell\nFox,2,musk\n"}
  unknown-card: {run: validate deck.txt -g game.yaml --pool cards.csv, deck.txt: "1 Fox\n1 Badger\n"}
  ambiguous-card:
    run: validate deck.txt -g game.yaml --pool cards.csv
    cards.csv: "id,name,attack\na,Fox,2\nb,Fox,3\n"
    deck.txt: "1 Fox\n"
  conflicting-card:
    run: validate deck.yaml -g game.yaml
    deck.yaml: "cards: [{id: a, name: Fox, attack: 2}, {id: a, name: Fox, attack: 3}]\n"
  unknown-section: {run: validate cards.csv -g game.yaml, cards.csv: "name,attack,section\nFox,2,attic\n"}
  invalid-choice: {run: validate deck.yaml -g game.yaml, deck.yaml: "choices: {soil: clay}\ncards: [{name: Fox, attack: 2}]\n"}
  declared-cost: {run: validate cards.csv -g game.yaml, cards.csv: "name,attack,cost\nFox,2,9\n"}
  formula-error: {run: validate cards.csv -g game.yaml, cards.csv: "name,attack\nFox,0\n"}

  image: {run: render cards.csv, cards.csv: "name,image\nFox,lost.png\n"}
  text-fit: {run: render cards.csv --template face.yaml, face.yaml: "boxes: [{text: '{name} runs far', at: [9, 9, 3, 1]}]"}
  missing-glyph: {run: render cards.csv, cards.csv: "name,attack\nFox \U0010FFF0,2\n"}
  unknown-symbol: {run: render cards.csv, cards.csv: "name,text\nFox,Gain {fyre} and {swrod}.\n"}
  font: {run: render cards.csv --template face.yaml, face.yaml: "boxes: [{text: '{name}', font: lost.ttf}]"}
  glossary:
    run: render cards.csv -g game.yaml
    game.yaml: "format: 1\nid: test\nfields: {attack: {type: integer}}\nprint: {glossary: words.csv}\n"
    words.csv: "Nothing but a line of prose\n"
  safe-zone: {run: render cards.csv --template face.yaml, face.yaml: "boxes: [{text: '{name}', at: [0, 0, 9, 4]}]"}
  text-small: {run: render cards.csv --template face.yaml, face.yaml: "boxes: [{text: '{name}', points: 3}]"}
  text-hidden:
    run: render cards.csv --template face.yaml
    face.yaml: "boxes: [{text: '{name}'}, {shape: rectangle, fill: red}]"
  text-faint: {run: render cards.csv --template face.yaml, face.yaml: "boxes: [{text: '{name}', color: white}]"}
  image-coarse: {run: render cards.csv --template face.yaml, face.yaml: "boxes: [{image: coarse.jpg}]"}
  icon-fit: {run: render cards.csv --template face.yaml, face.yaml: "boxes: [{icon: sun, repeat: 30, at: [9, 9, 9, 3]}]"}
  field-unshown: {run: render cards.csv --template face.yaml, face.yaml: "boxes: [{text: '{name}'}]"}

  no-effect:
    run: simulate deck.yaml deck.yaml -g spellcasters --games 1 --allow-illegal
    deck.yaml: "choices: {class: arcanist}\ncards: [{name: Wish, kind: spell, mana: 1, text: Win., count: 9}]\n"
  engine-fault: {run: simulate cards.csv cards.csv -g game.yaml --games 1 --engine-file engine.py, engine.py: "1 / 0\n"}
  engine-check:
    run: games game.yaml --engine-file engine.py --pool cards.csv
    engine.py: &endless |
      from deckwright.engine import CardGame

      class Endless(CardGame):
          most_moves = 5

          def set_up(self):
              pass

          def moves(self):
              yield (self.wait,)

          def wait(self):
              pass
  endless-match: {run: simulate cards.csv cards.csv -g game.yaml --games 1 --engine-file engine.py, engine.py: *endless}

  no-legal-deck: {run: build -g game.yaml --pool cards.csv --include "4 Fox"}
  no-legal-card: {run: generate -g dice-duel --cost 900}
  unbounded:
    run: build -g game.yaml --pool cards.csv --maximize card.attack
    game.yaml: "format: 1\nid: test\nfields: {attack: {type: integer}}\n"
  solver-gave-up: {run: build -g warframe --time-limit 0.000001}
  cannot-edit:
    run: fix deck.yaml -g game.yaml --pool cards.csv -o deck.yaml --force
    deck.yaml: "cards: [&many {name: Fox, count: 4}]\nnotes: *many\n"
  code-page:
    run: fix western.txt -g game.yaml --pool cards.csv -o western.txt --force
    game.yaml: "format: 1\nid: test\nrules: {size: {count: copies, min: 2}, copies: {count: copies, per: card.name, max: 1}}\n"
    cards.csv: "name\nFox\nŻubr\n"
    western.txt: !!binary MSBGb3gKIyBUcuhzIGzpZ2VyLCBTZfFvciBN/GxsZXIg6XRhaXQgbOAK  # 1 Fox, and a French comment in cp1252
  download: {run: pull not-a-link}

  usage: {run: cost cards.csv --by attack}
  unknown-game: {run: validate cards.csv -g no-such-game}
  invalid-ruleset: {run: validate cards.csv -g game.yaml, game.yaml: "format: 1\nid: test\nruels: {}\n"}
  invalid-design: {run: render cards.csv --template face.yaml, face.yaml: "boxes: [{txet: a}]"}
  template: {run: render cards.csv --template face.html, face.html: "{{ card.name "}
  unreadable-file: {run: validate lost.csv}
  unwritable-file: {run: convert cards.csv -g game.yaml -o game.yaml/deck.yaml}
