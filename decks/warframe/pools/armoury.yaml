# yaml-language-server: $schema=../../../schemas/warframe.schema.json
game: warframe
name: The armoury
cards:
  # The Iron Column
  - name: Rust Recruit
    id: DW-001
    class: Attacker
    faction: Grineer
    health_type: Grineer
    rarity: free
    health: 40
    image: helmet
    on_turn:
      - {do: damage, types: {Impact: 10}}
  - name: Slag Hound
    id: DW-002
    class: Attacker
    faction: Grineer
    health_type: Grineer
    rarity: common
    health: 90
    on_turn:
      - {do: damage, types: {Slash: 25}, melee: true, target: [{lowest: health}]}
  - name: Trench Gunner
    id: DW-003
    class: Attacker
    faction: Grineer
    health_type: Grineer
    rarity: common
    health: 100
    image: pistol
    on_turn:
      - {do: damage, types: {Impact: 8, Puncture: 18}}
  - name: Scrap Wall
    id: DW-004
    class: Tank
    faction: Grineer
    health_type: Object
    rarity: common
    health: 260
  - name: Field Stitcher
    id: DW-005
    class: Support
    faction: Steel Meridian
    health_type: Grineer
    rarity: common
    health: 80
    image: syringe
    on_turn:
      - {do: heal, amount: 30, target: [{lowest: health}]}
  - name: Salvage Miner
    id: DW-006
    class: Support
    faction: Kahl's Garrison
    health_type: Grineer
    rarity: common
    health: 70
    on_turn:
      - {do: credits, amount: 30}
  - name: Fuse Runner
    id: DW-007
    class: Win Condition
    faction: Grineer
    health_type: Grineer
    rarity: common
    health: 60
    image: bomb
    on_turn:
      - {do: damage, types: {Blast: 22}}
  - name: Torch Trooper
    id: DW-008
    class: Attacker
    faction: Grineer
    health_type: Grineer
    rarity: uncommon
    health: 160
    on_turn:
      - {do: damage, types: {Heat: 42}, status_chance: 50}
  - name: Boiler Knight
    id: DW-009
    class: Tank
    faction: Kuva Grineer
    health_type: Kuva Grineer
    rarity: uncommon
    health: 340
    overguard: 80
  - name: Ridge Hawk
    id: DW-010
    class: Attacker
    faction: Steel Meridian
    health_type: Grineer
    rarity: uncommon
    health: 110
    status_effects: [Flying]
    on_turn:
      - {do: damage, types: {Puncture: 40}, critical_chance: 35, target: [{lowest: effective health}]}
  - name: Kennel Master
    id: DW-011
    class: Summoner
    faction: Grineer
    health_type: Grineer
    rarity: uncommon
    health: 140
    image: wolf
    on_play:
      - {do: summon, name: Pup, count: 2, health: 50, damage: {Slash: 14}}
  - name: War Drummer
    id: DW-012
    class: Support
    faction: Grineer
    health_type: Grineer
    rarity: uncommon
    health: 130
    image: drum
    on_turn:
      - {do: extra-damage, amount: 15, to: allies}
  - name: Mortar Crew
    id: DW-013
    class: Win Condition
    faction: Grineer
    health_type: Grineer
    rarity: uncommon
    health: 120
    image: cannon
    on_turn:
      - {do: damage, types: {Blast: 42}}
  - name: Acid Sapper
    id: DW-014
    class: Attacker
    faction: Scaldra
    health_type: Scaldra
    rarity: uncommon
    health: 140
    on_play:
      - {do: status, status: Corrosive, stacks: 3, target: [{highest: effective health}]}
    on_turn:
      - {do: damage, types: {Corrosive: 36}, status_chance: 40}
  - name: Market Bandit
    id: DW-015
    class: Support
    faction: Ostron
    health_type: Ostron
    rarity: uncommon
    health: 110
    on_play:
      - {do: credits, amount: 100}
    on_turn:
      - {do: credits, amount: 35}
  - name: Furnace Golem
    id: DW-016
    class: Tank
    faction: Grineer
    health_type: Grineer
    rarity: rare
    health: 620
    overguard: 120
    on_turn:
      - {do: heal, amount: 30, to: self}
  - name: Red Axe Veteran
    id: DW-017
    class: Attacker
    faction: Kuva Grineer
    health_type: Kuva Grineer
    rarity: rare
    health: 300
    on_turn:
      - {do: damage, types: {Slash: 55, Impact: 25}, melee: true, critical_chance: 25}
  - name: Gas Lobber
    id: DW-018
    class: Attacker
    faction: Scaldra
    health_type: Scaldra
    rarity: rare
    health: 220
    on_turn:
      - {do: damage, types: {Gas: 22}, area: true, status_chance: 25}
  - name: Banner Sergeant
    id: DW-019
    class: Support
    faction: Steel Meridian
    health_type: Grineer
    rarity: rare
    health: 240
    image: flag
    on_turn:
      - {do: extra-attacks, amount: 1, target: [{highest: rarity}]}
  - name: Clone Factory
    id: DW-020
    class: Summoner
    faction: Grineer
    health_type: Object
    rarity: rare
    health: 300
    on_turn:
      - {do: summon, name: Fresh Recruit, health: 60, damage: {Impact: 15}}
  - name: Siege Rocket
    id: DW-021
    class: Win Condition
    faction: Grineer
    health_type: Object
    rarity: rare
    health: 200
    on_turn:
      - {do: damage, types: {Blast: 55, Heat: 25}}
  - name: Gilded Minotaur
    id: DW-022
    class: Tank
    faction: Prime Grineer
    health_type: Orokin
    rarity: legendary
    health: 1000
    overguard: 300
    on_play:
      - {do: status, status: Invincible, to: self}
  - name: Crimson Reaper
    id: DW-023
    class: Attacker
    faction: Kuva Grineer
    health_type: Kuva Grineer
    rarity: legendary
    health: 520
    overguard: 100
    on_turn:
      - {do: damage, types: {Slash: 90, Viral: 60}, melee: true, status_chance: 40, target: [{highest: Viral}, {lowest: health}]}
  - name: Meteor Battery
    id: DW-024
    class: Win Condition
    faction: Prime Grineer
    health_type: Object
    rarity: legendary
    health: 420
    image: meteor
    on_play:
      - {do: damage, types: {Impact: 40}, area: true}
    on_turn:
      - {do: damage, types: {Heat: 150}}
  - name: The Iron Queen
    id: DW-025
    class: Win Condition
    faction: Kuva Grineer
    health_type: Kuva Grineer
    rarity: riven
    health: 700
    overguard: 200
    on_turn:
      - {do: damage, types: {Radiation: 120, "True": 70}, ignores_taunts: true}

  # The Hostile Takeover
  - name: Unpaid Intern
    id: DW-026
    class: Support
    faction: Corpus
    health_type: Corpus
    rarity: free
    health: 20
    shields: 20
    image: person
    on_turn:
      - {do: credits, amount: 10}
  - name: Ledger Drone
    id: DW-027
    class: Attacker
    faction: Corpus
    health_type: Corpus
    rarity: common
    health: 40
    shields: 40
    status_effects: [Flying]
    on_turn:
      - {do: damage, types: {Electricity: 26}}
  - name: Dock Guard
    id: DW-028
    class: Tank
    faction: Corpus
    health_type: Corpus
    rarity: common
    health: 110
    shields: 140
  - name: Vent Rat
    id: DW-029
    class: Attacker
    faction: Ventkids
    health_type: Ostron
    rarity: common
    health: 80
    on_turn:
      - {do: damage, types: {Toxin: 28}, melee: true, target: [{highest: shields}]}
  - name: Battery Carrier
    id: DW-030
    class: Support
    faction: Solaris United
    health_type: Corpus
    rarity: common
    health: 50
    shields: 40
    on_turn:
      - {do: restore-shields, amount: 35, target: [{lowest: shields}]}
  - name: Debt Collector
    id: DW-031
    class: Win Condition
    faction: Corpus
    health_type: Corpus
    rarity: common
    health: 40
    shields: 30
    image: scales
    on_turn:
      - {do: damage, types: {Puncture: 26}}
  - name: Spore Beetle
    id: DW-032
    class: Attacker
    faction: Infested
    health_type: Infested
    rarity: common
    health: 90
    on_play:
      - {do: status, status: Viral, stacks: 2}
    on_turn:
      - {do: damage, types: {Viral: 21}, melee: true, status_chance: 40}
  - name: Coolant Turret
    id: DW-033
    class: Attacker
    faction: Corpus
    health_type: Object
    rarity: uncommon
    health: 80
    shields: 80
    on_turn:
      - {do: damage, types: {Cold: 40}, status_chance: 60, target: [{highest: rarity}]}
  - name: Vault Gate
    id: DW-034
    class: Tank
    faction: Corpus
    health_type: Object
    rarity: uncommon
    health: 180
    shields: 220
    on_turn:
      - {do: restore-shields, amount: 25, to: self}
  - name: Margin Spy
    id: DW-035
    class: Support
    faction: The Perrin Sequence
    health_type: Corpus
    rarity: uncommon
    health: 60
    shields: 50
    status_effects: [Invisible]
    on_turn:
      - {do: credits, amount: 35}
  - name: Magnet Wrangler
    id: DW-036
    class: Attacker
    faction: Vox Solaris
    health_type: Corpus
    rarity: uncommon
    health: 90
    shields: 60
    on_turn:
      - {do: damage, types: {Magnetic: 45}, target: [{highest: overguard}, {highest: shields}]}
  - name: Spider Printer
    id: DW-037
    class: Summoner
    faction: Corpus
    health_type: Corpus
    rarity: uncommon
    health: 70
    shields: 70
    on_play:
      - {do: summon, name: Skitterer, count: 2, to: hand, health: 30, shields: 25, damage: {Puncture: 18}}
  - name: Laser Auditor
    id: DW-038
    class: Win Condition
    faction: Corpus
    health_type: Corpus
    rarity: uncommon
    health: 60
    shields: 60
    on_turn:
      - {do: damage, types: {Radiation: 50}}
  - name: Lotus Tender
    id: DW-039
    class: Support
    faction: New Loka
    health_type: Tenno
    rarity: uncommon
    health: 100
    shields: 40
    on_play:
      - {do: heal, amount: 60, to: operator}
    on_turn:
      - {do: heal, amount: 18, to: allies}
  - name: Static Eel
    id: DW-040
    class: Attacker
    faction: Techrot
    health_type: Techrot
    rarity: uncommon
    health: 150
    on_turn:
      - {do: damage, types: {Electricity: 13}, area: true}
  - name: Dividend Mech
    id: DW-041
    class: Tank
    faction: Corpus
    health_type: Corpus
    rarity: rare
    health: 300
    shields: 400
    on_turn:
      - {do: credits, amount: 20}
  - name: Grafted Mantis
    id: DW-042
    class: Attacker
    faction: Corpus Amalgam
    health_type: Corpus Amalgam
    rarity: rare
    health: 170
    shields: 130
    on_turn:
      - {do: damage, types: {Slash: 53, Tau: 41}, melee: true, target: [{lowest: effective health}]}
  - name: Mirror Broker
    id: DW-043
    class: Support
    faction: Cephalon Suda
    health_type: Object
    rarity: rare
    health: 110
    shields: 130
    on_play:
      - {do: restore-shields, amount: 100, to: operator}
    on_turn:
      - {do: status, status: Invisible, to: ally, target: [{lowest: health}]}
  - name: Drone Hive
    id: DW-044
    class: Summoner
    faction: Corpus
    health_type: Object
    rarity: rare
    health: 150
    shields: 150
    on_turn:
      - {do: summon, name: Worker, health: 30, shields: 30, damage: {Electricity: 18}}
  - name: Repo Satellite
    id: DW-045
    class: Win Condition
    faction: Corpus
    health_type: Object
    rarity: rare
    health: 80
    shields: 100
    status_effects: [Flying]
    on_turn:
      - {do: damage, types: {Radiation: 85}}
  - name: Hollow Angel
    id: DW-046
    class: Attacker
    faction: Zariman
    health_type: Zariman
    rarity: rare
    health: 220
    overguard: 80
    on_turn:
      - {do: damage, types: {Void: 88}, status_chance: 25}
  - name: Ivory Obelisk
    id: DW-047
    class: Tank
    faction: Orokin
    health_type: Orokin
    rarity: legendary
    health: 650
    shields: 450
    overguard: 200
    on_turn:
      - {do: status, status: Cold, to: enemies}
  - name: Fractured Kraken
    id: DW-048
    class: Attacker
    faction: The Murmur
    health_type: The Murmur
    rarity: legendary
    health: 560
    on_turn:
      - {do: damage, types: {Cold: 30, Corrosive: 21}, area: true}
  - name: Quarterly Reactor
    id: DW-049
    class: Win Condition
    faction: Corpus
    health_type: Object
    rarity: legendary
    health: 200
    shields: 250
    on_play:
      - {do: credits, amount: 150}
    on_turn:
      - {do: damage, types: {Radiation: 177}}
  - name: Tau Seraph
    id: DW-050
    class: Win Condition
    faction: Sentient
    health_type: Sentient
    rarity: riven
    health: 500
    shields: 400
    status_effects: [Flying]
    image: phoenix
    on_turn:
      - {do: damage, types: {Tau: 212}, critical_chance: 25, critical_multiplier: 2}
