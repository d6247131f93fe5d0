# yaml-language-server: $schema=../../schemas/energy-clash.schema.json
game: energy-clash
name: Storm Front
cards:
  - {name: Spark Imp, type: fire, life: 10, attack: 5, count: 3, flavor: "Small, loud and flammable."}
  - {name: Gale Sparrow, type: wind, life: 10, attack: 6, count: 3, flavor: It arrives before its own shadow.}
  - {name: Kiln Hound, type: fire, life: 10, attack: 7, count: 2, flavor: Fetches. Rarely returns anything unburnt.}
  - {name: Squall Heron, type: water, life: 12, attack: 6, count: 2, flavor: It stands where the rain is hardest.}
  - {name: Cliff Harpy, type: wind, life: 12, attack: 7, count: 2, flavor: Every echo here is hers.}
  - {name: Copper Robot, type: neutral, life: 10, attack: 8, flavor: Built to ignore the weather.}
  - {name: Dusk Wraith, type: death, life: 10, attack: 6, count: 3, flavor: The last light goes with it.}
  - {name: Morning Dove, type: life, life: 10, attack: 5, count: 2, flavor: It sings the storm back home.}
  - {name: Dawn Phoenix, type: life, life: 14, attack: 7, flavor: Again. And again.}
  - {name: Tempest Dragon, type: wind, life: 18, attack: 9, flavor: The forecast was optimistic.}
