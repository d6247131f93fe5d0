# yaml-language-server: $schema=../../schemas/warframe.schema.json
game: warframe
name: The Hostile Takeover
pool: pools/armoury.yaml
choices: {school: Naramon, syndicate: The Perrin Sequence}
cards:
  - Unpaid Intern
  - Ledger Drone
  - Dock Guard
  - Vent Rat
  - Battery Carrier
  - Debt Collector
  - Spore Beetle
  - Coolant Turret
  - Vault Gate
  - Margin Spy
  - Magnet Wrangler
  - Spider Printer
  - Laser Auditor
  - Lotus Tender
  - Static Eel
  - Dividend Mech
  - Grafted Mantis
  - Mirror Broker
  - Drone Hive
  - Repo Satellite
  - Hollow Angel
  - Ivory Obelisk
  - Fractured Kraken
  - Quarterly Reactor
  - Tau Seraph
