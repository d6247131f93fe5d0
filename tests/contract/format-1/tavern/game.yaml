format: 1
id: tavern
sources: cards.csv
columns: {Price: cost, Count: not-printed}
fields: {count_2: {headings: [Count]}}
