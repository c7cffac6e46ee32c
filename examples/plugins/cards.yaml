# One card for each plug-in in this folder. docs/plugins.md has the command that loads them.
- id: trench-line
  name: Trench Line
  chineseName: 堑壕线
  nation: soviet
  type: infantry
  cost: 2
  activationCost: 1
  attack: 1
  defense: 4
  keywords: [guard, entrenched]

- id: cossack-raiders
  name: Cossack Raiders
  chineseName: 哥萨克突袭队
  nation: soviet
  type: infantry
  cost: 2
  activationCost: 1
  attack: 2
  defense: 2
  abilities:
    - trigger: attacksHq
      effects: [{ effect: draw }]

- id: close-the-pocket
  name: Close the Pocket
  chineseName: 合围
  nation: soviet
  type: order
  cost: 3
  abilities:
    - target: { side: enemy, pinned: true }
      effects: [{ effect: destroy }]
    - target: { side: enemy, line: front }
      effects: [{ effect: pin }]

- id: rocket-salvo
  name: Rocket Salvo
  chineseName: 火箭齐射
  nation: soviet
  type: order
  cost: 2
  abilities:
    - target: { side: enemy, kind: any, pick: choice }
      effects: [{ effect: bombard, most: 5 }]
