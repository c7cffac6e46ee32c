# yaml-language-server: $schema=../schema/cards.schema.json

# kards-gym play kards --web --cards examples/resistance.yaml --decks examples/resistance.txt,germany
cards:
  # Covert
  - id: vineyard-saboteurs
    name: Vineyard Saboteurs
    nation: france
    type: infantry
    cost: 1
    activationCost: 1
    attack: 2
    defense: 2
    keywords: [covert]
    abilities:
      - trigger: revealed
        target: enemyHq
        effects: [{ effect: damage, amount: 2 }]

  # Intel and Pincer
  - id: bicycle-courier
    name: Bicycle Courier
    nation: france
    type: infantry
    cost: 1
    activationCost: 1
    attack: 1
    defense: 3
    intel: 2
    pincer:
      - trigger: static
        target: self
        effects: [{ effect: modify, attack: 1 }]

  # Salvage, Bond and a promotion
  - id: scrapyard-crew
    name: Scrapyard Crew
    nation: france
    type: tank
    cost: 2
    activationCost: 0
    attack: 4
    defense: 4
    keywords: [salvage, bond, blitz]
    promotesTo: scrapyard-veterans
    abilities:
      - trigger: destroysUnit
        target: self
        effects: [{ effect: promote }]

  # The veteran. It is a token, so it is in no deck.
  - id: scrapyard-veterans
    name: Scrapyard Veterans
    nation: france
    type: tank
    token: true
    cost: 2
    activationCost: 0
    attack: 5
    defense: 6
    keywords: [veteran, salvage]

  # A choice between two options
  - id: midnight-bulletin
    name: Midnight Bulletin
    nation: france
    type: order
    cost: 1
    abilities:
      - effects:
          - effect: chooseOne
            options:
              - target: { side: enemy, pick: choice }
                effects: [{ effect: damage, amount: 1 }]
              - effects: [{ effect: intel, count: 1 }, { effect: draw }]

  # A choice among three offered cards
  - id: moonlit-delivery
    name: Moonlit Delivery
    nation: britain
    type: order
    cost: 1
    abilities:
      - effects:
          - { effect: addCard, copyOf: { zone: library, kind: unit, nations: [britain], pick: choice } }
          - { effect: modify, target: previous, cost: -1 }
