# yaml-language-server: $schema=../../schemas/warframe.schema.json
game: warframe
name: The Iron Column
pool: pools/armoury.yaml
choices: {school: Madurai, syndicate: Steel Meridian}
cards:
  - Rust Recruit
  - Slag Hound
  - Trench Gunner
  - Scrap Wall
  - Field Stitcher
  - Salvage Miner
  - Fuse Runner
  - Torch Trooper
  - Boiler Knight
  - Ridge Hawk
  - Kennel Master
  - War Drummer
  - Mortar Crew
  - Acid Sapper
  - Market Bandit
  - Furnace Golem
  - Red Axe Veteran
  - Gas Lobber
  - Banner Sergeant
  - Clone Factory
  - Siege Rocket
  - Gilded Minotaur
  - Crimson Reaper
  - Meteor Battery
  - The Iron Queen
