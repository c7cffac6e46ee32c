# yaml-language-server: $schema=../schema/cards.schema.json

# kards-gym cards --cards examples/cards.yaml --decks examples/desert-rats.txt
cards:
  - id: crusader-troop
    name: Crusader Troop
    chineseName: 十字军坦克分队
    nation: britain
    type: tank
    cost: 3
    activationCost: 1
    attack: 3
    defense: 2
    keywords: [blitz]
    abilities:
      - trigger: movesToFront
        condition: { side: friendly, types: [artillery] }
        target: { side: enemy, pick: random }
        effects:
          - { effect: damage, amount: 1 }

  - id: desert-sandstorm
    name: Desert Sandstorm
    chineseName: 沙暴
    nation: britain
    type: order
    cost: 2
    rarity: limited
    abilities:
      - target: { side: enemy, types: [fighter, bomber] }
        effects:
          - { effect: pin }
      - effects:
          - { effect: draw }

  - id: dummy-tanks
    name: Dummy Tanks
    chineseName: 假坦克
    nation: britain
    type: countermeasure
    cost: 1
    rarity: special
    abilities:
      - trigger: isAttacked
        condition: { subject: true, types: [tank] }
        effects:
          - { effect: cancel }
