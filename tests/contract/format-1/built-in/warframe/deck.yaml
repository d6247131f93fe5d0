# yaml-language-server: $schema=warframe.schema.json
format: 1
game: warframe
name: The Hostile Takeover
pool: deck-cards.yaml
choices: {school: Zenurik, syndicate: The Perrin Sequence}
cards:
  - 1 Unpaid Intern
  - 1 Ledger Drone
  - 1 Dock Guard
  - 1 Vent Rat
  - 1 Battery Carrier
  - 1 Debt Collector
  - 1 Spore Beetle
  - 1 Coolant Turret
  - 1 Vault Gate
  - 1 Margin Spy
  - 1 Magnet Wrangler
  - 1 Spider Printer
  - 1 Laser Auditor
  - 1 Lotus Tender
  - 1 Static Eel
  - 1 Dividend Mech
  - 1 Grafted Mantis
  - 1 Mirror Broker
  - 1 Drone Hive
  - 1 Repo Satellite
  - 1 Hollow Angel
  - 1 Ivory Obelisk
  - 1 Fractured Kraken
  - 1 Quarterly Reactor
  - 1 Tau Seraph
