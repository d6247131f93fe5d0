"""What any game's match is made of, the search bot, simulation, and designers' own games."""
