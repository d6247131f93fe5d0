format: 1
id: party
sources:
  - {file: prompts.csv, shape: lists, encoding: cp1250}
  - {file: extras.xlsx, sheets: [Wild], from: "https://docs.google.com/spreadsheets/d/1aBcDeFgHiJkLmNoPqRsTuVwXyZ0123456789/edit"}
