# yaml-language-server: $schema=spellcasters.schema.json
format: 1
game: spellcasters
cards:
  - name: Mana Well
    kind: structure
    mana: 2
    health: 8
    effects: [{do: gain-mana, when: resource, amount: 1}]
    flavor: The bucket comes up glowing.
  - name: Flying Stone
    kind: spell
    mana: 1
    effects: [{do: damage, amount: 4}]
    flavor: The oldest spell there is.
  - name: Watch Tower
    kind: structure
    mana: 3
    health: 10
    effects: [{do: damage, when: resource, amount: 2, target: opponent}]
  - name: Healing Potion
    kind: spell
    mana: 2
    effects: [{do: heal, amount: 9}]
    flavor: Tastes of mint and regret.
  - name: Borrowed Scroll
    kind: spell
    mana: 1
    effects: [{do: draw, amount: 2}]
    flavor: Due back a century ago.
  - {name: Siege Hammer, kind: spell, mana: 2, effects: [{do: destroy, target: structure}]}
  - name: Hail Storm
    kind: environment
    mana: 3
    duration: 3
    effects: [{do: damage, when: resource, amount: 2, target: all-enemies}]
  - {name: Hidden Trap, kind: spell, mana: 3, effects: [{do: destroy}], flavor: It was a very good rug.}
  - name: Demon's Loan
    kind: environment
    mana: 0
    duration: 6
    effects: [{do: gain-mana, amount: 12}, {do: lose, when: end}]
    flavor: Win first. Read the small print later.
  - name: Kindle
    class: pyromancer
    kind: spell
    mana: 1
    image: match
    effects: [{do: ignite, amount: 2, turns: 3}]
    flavor: Every inferno starts politely.
  - name: Ash Wall
    class: pyromancer
    kind: structure
    mana: 2
    health: 12
    effects: [{do: gain-ember, amount: 1}, {do: gain-ember, when: death, amount: 3}]
  - name: Temple Brazier
    class: pyromancer
    kind: structure
    mana: 3
    health: 8
    effects: [{do: gain-ember, when: resource, amount: 1}]
    flavor: It has not gone out in living memory.
  - name: Fireball
    class: pyromancer
    kind: spell
    mana: 3
    effects: [{do: damage, amount: 9}]
    flavor: Subtlety is for people with less fire.
  - name: Wildfire
    class: pyromancer
    kind: spell
    mana: 4
    effects: [{do: ignite, amount: 2, turns: 2, target: all-enemies}]
  - name: Fan the Flames
    class: pyromancer
    kind: spell
    mana: 2
    image: wind
    effects: [{do: gain-ember, amount: 2, per: burning}]
  - name: Salamander's Breath
    class: pyromancer
    kind: spell
    mana: 1
    ember: 3
    effects: [{do: damage, amount: 12}]
    flavor: "Spend it now, or save it for the sun."
  - name: Waking Volcano
    class: pyromancer
    kind: environment
    mana: 4
    duration: 4
    effects: [{do: gain-ember, when: resource, amount: 2}, {do: damage, when: end, amount: 6, target: all-enemies}]
  - name: Falling Sun
    class: pyromancer
    kind: spell
    mana: 8
    effects: [{do: damage, amount: 1, target: opponent, per: ember}]
    flavor: "Noon, all at once."
  - name: Crypt Rat
    class: necromancer
    kind: minion
    mana: 1
    attack: 2
    health: 2
    effects: [{do: draw, when: death, amount: 1}]
  - name: Rattling Skeleton
    class: necromancer
    kind: minion
    mana: 2
    attack: 3
    health: 4
    effects: [{do: damage, when: death, amount: 4, target: opponent}]
  - name: Barrow Knight
    class: necromancer
    kind: minion
    mana: 4
    attack: 6
    health: 7
    effects: [{do: summon, when: death, name: Bone Squire, attack: 3, health: 4}]
  - name: Open the Graves
    class: necromancer
    kind: spell
    mana: 2
    effects: [{do: raise, count: 3}]
    flavor: Nobody here was using them.
  - name: Dark Altar
    class: necromancer
    kind: spell
    mana: 0
    effects: [{do: sacrifice}, {do: gain-mana, amount: 3}, {do: draw, amount: 1}]
  - name: Midnight Bell
    class: necromancer
    kind: spell
    mana: 1
    effects: [{do: command, count: 3}]
    flavor: The dead keep late hours.
  - name: Family Crypt
    class: necromancer
    kind: structure
    mana: 3
    health: 10
    effects: [{do: raise, when: resource}]
    flavor: There is always room for one more.
  - name: Lich of Tallies
    class: necromancer
    kind: minion
    mana: 6
    attack: 6
    health: 9
    effects: [{do: damage, amount: 1, target: opponent, per: dead-minion}]
    flavor: He remembers every one.
  - name: Second Thoughts
    class: arcanist
    kind: spell
    mana: 1
    image: brain
    effects: [{do: draw, amount: 2}, {do: gain-mana, amount: 1}]
  - name: Arcane Bolt
    class: arcanist
    kind: spell
    mana: 2
    effects: [{do: damage, amount: 6}, {do: draw, amount: 1}]
  - name: Endless Library
    class: arcanist
    kind: structure
    mana: 3
    health: 9
    effects: [{do: draw, when: resource, amount: 1}]
    flavor: The index has an index.
  - name: Weight of Books
    class: arcanist
    kind: spell
    mana: 5
    effects: [{do: damage, amount: 2, target: opponent, per: hand}]
    flavor: Knowledge is heavy.
  - name: Memory Fog
    class: arcanist
    kind: environment
    mana: 3
    duration: 3
    effects: [{do: mill, when: resource, amount: 2}]
  - {name: Crystal Lens, class: arcanist, kind: spell, mana: 2, effects: [{do: gain-mana, amount: 1, per: hand}]}
  - name: Comet Shower
    class: arcanist
    kind: spell
    mana: 4
    effects: [{do: damage, amount: 6, target: enemy-minions}]
  - name: The Final Rune
    class: arcanist
    kind: spell
    mana: 15
    effects: [{do: opponent-loses, if: {hand: 14}}]
    flavor: It was in the footnotes all along.
  - name: Leech
    class: blood-mage
    kind: spell
    mana: 1
    effects: [{do: drain, amount: 3}]
    flavor: "A little from you, a little for me."
  - name: Crimson Chalice
    class: blood-mage
    kind: structure
    mana: 4
    health: 8
    effects: [{do: drain, when: resource, amount: 2, target: opponent}]
  - name: Open a Vein
    class: blood-mage
    kind: spell
    mana: 0
    image: dagger
    effects: [{do: pay-hp, amount: 6}, {do: gain-mana, amount: 3}]
  - name: Belfry Bat
    class: blood-mage
    kind: minion
    mana: 2
    attack: 2
    health: 2
    effects: [{do: drain, when: resource, amount: 1, target: opponent}]
  - name: Blood Moon
    class: blood-mage
    kind: environment
    mana: 4
    duration: 3
    effects: [{do: drain, when: resource, amount: 2, target: all-enemies}]
  - name: Red Ink
    class: blood-mage
    kind: spell
    mana: 1
    image: quill
    effects: [{do: pay-hp, amount: 4}, {do: draw, amount: 3}]
    flavor: Sign here.
  - name: Vampire Countess
    class: blood-mage
    kind: minion
    mana: 6
    attack: 6
    health: 8
    effects: [{do: drain, amount: 6}]
    flavor: She never arrives hungry for long.
  - name: Heart's Toll
    class: blood-mage
    kind: spell
    mana: 5
    effects: [{do: drain, amount: 12, target: opponent}]
  - name: Morning Rain
    class: druid
    kind: spell
    mana: 1
    effects: [{do: heal, amount: 7}, {do: heal, amount: 3, target: your-minions}]
  - name: Mossy Fountain
    class: druid
    kind: structure
    mana: 3
    health: 10
    effects: [{do: heal, when: resource, amount: 4}]
  - name: Thicket Wolf
    class: druid
    kind: minion
    mana: 2
    attack: 4
    health: 4
    flavor: It knows every path you do not.
  - name: Honey Bear
    class: druid
    kind: minion
    mana: 4
    attack: 6
    health: 9
    effects: [{do: heal, amount: 5}]
    flavor: "Sweet-natured, up to a point."
  - name: Wake the Forest
    class: druid
    kind: spell
    mana: 4
    effects: [{do: summon, name: Sapling, attack: 2, health: 4, count: 2}]
  - {name: Thorn Mantle, class: druid, kind: spell, mana: 2, effects: [{do: empower, attack: 3, health: 3}]}
  - name: Season of Flowers
    class: druid
    kind: environment
    mana: 3
    duration: 4
    effects: [{do: heal, when: resource, amount: 2, per: minion}]
  - name: Grandmother Tree
    class: druid
    kind: minion
    mana: 7
    attack: 4
    health: 16
    effects: [{do: empower, when: resource, attack: 1, target: your-minions}]
