- id: deckwright-validate
  name: deckwright validate
  description: Check that decks are legal.
  entry: deckwright validate
  language: python
  files: (^|/)decks/.*\.(ya?ml|json|csv|tsv|xlsx|ods|txt|dec|dck)$
  exclude: (^|/)pools/|-cards\.yaml$|\.schema\.json$
  require_serial: true
- id: deckwright-validate-pool
  name: deckwright validate --as-pool
  description: Check the cards of pools.
  entry: deckwright validate --as-pool
  language: python
  files: (^|/)pools/.*\.(ya?ml|json|csv|tsv|xlsx|ods)$|(^|/)decks/.*-cards\.yaml$
  exclude: \.schema\.json$
  require_serial: true
