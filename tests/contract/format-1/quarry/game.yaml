format: 1
id: quarry
sources: cards.csv
fields: {wood: {type: integer}, pay1: {type: string}, pay2: {type: string}, points: {type: integer}}
resources: [wood, pay#]
worth: {wood: 1, ore: 3}
estimate: card.points
