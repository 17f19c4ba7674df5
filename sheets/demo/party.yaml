# The sample campaign: four characters, a scenario, and the evening so far.
name: The Drowned Foundry

characters:
  - name: Kaia
    description: A knight of a disbanded order, who still polishes its badge.
    level: 10
    xp: 2
    stats: {grace: 7, intellect: 1, might: 10, spirit: 4}
    skills: {melee: 4, resilience: 1, movement: 1}
    hp: {max: 20}
    bux: 31
    crystals:
      - class: knight
        skills:
          [help-the-helpless, feint, double-cut, parry, flawless-parry, wind-blade, earthquake]
      - class: dragoon
    weapons:
      - {name: Tidebreaker, kind: spear, die: 10, hands: 2, elements: [lightning], price: 13, equipped: true}
      - {name: Short Sword, kind: sword, die: 8, price: 5}
    armor: [{name: Scale Armor, rating: 2, price: 10, equipped: true}]
    items: [{item: potion, quantity: 2}, {item: brawl-balm}]

  - name: Vesper
    description: Expelled from the academy for an experiment that worked.
    level: 6
    xp: 3
    stats: {grace: 7, intellect: 4, might: 1, spirit: 10}
    skills: {aura: 4, knowledge: 1, willpower: 1}
    hp: {max: 14}
    bux: 12
    crystals: [{class: sorcerex, skills: [burn, icicle, bolt]}]
    custom_skills: [cavern-explorer]
    items: [{item: potion}, {item: concoction}, {item: frost-grenade}]

  - name: Rook
    description: Hunts runaway machines for the bounty, and keeps the ones he likes.
    level: 5
    stats: {grace: 10, intellect: 7, might: 4, spirit: 1}
    skills: {shoot: 4, movement: 1, tinker: 1}
    bux: 48
    crystals: [{class: gunslinger, skills: [sharpshooter, frost-shot, threaten]}]
    items: [{item: potion}, {item: lockpick}, {item: vaccine}, {name: Foundry pass}]
    allies:
      - name: Sprocket
        description: A salvaged scout drone.
        stats: {grace: 6, intellect: 4, might: 2, spirit: 0}
        weapons: [{name: Zapper, kind: gun, die: 4, elements: [lightning], equipped: true}]

  - name: Ilo
    description: A shrine keeper who followed the river to see what fouled it.
    level: 5
    xp: 1
    stats: {grace: 7, intellect: 1, might: 4, spirit: 10}
    skills: {aura: 2, sense: 2, diplomacy: 1}
    bux: 9
    crystals: [{class: protector, skills: [heal-all, wall, wellness, revival]}]
    armor: [{name: Shrine Robe, rating: 1, elements: [holy], equipped: true}]
    items: [{item: potion}, {item: antidote}]

preparations:
  scenarios:
    - name: Under the Waterline
      goal: Shut down the furnace that is poisoning the river.
      areas:
        - {id: village, name: Reedmoor, lodging: true, description: A fishing village with empty nets.}
        - {id: towpath, name: The Towpath, description: A quiet mile of mud and rusted winches.}
        - id: gate
          name: Sluice Gate
          description: Half open, and humming.
          treasure: [{item: potion}, {bux: 15}]
        - id: hall
          name: Casting Hall
          safe: false
          description: Knee-deep water, and moulds the size of houses.
          notes: The crane still works. Dropping its load is a Tinker roll.
        - id: store
          name: Pattern Store
          safe: false
          treasure: [{item: tincture}, {item: welders-gloves}]
        - {id: furnace, name: The Furnace, safe: false, description: Something nests in the heat.}
      passages:
        - {start: village, end: towpath}
        - {start: towpath, end: gate}
        - {start: gate, end: hall}
        - {start: hall, end: store, secret: true}
        - {start: hall, end: furnace}
  encounters:
    - name: The night shift
      area: hall
      foes: [{monster: sawbot, count: 2, loot: [{bux: 6}]}, {monster: flying-drone}, {monster: madbot}]
    - name: The thing in the furnace
      area: furnace
      foes:
        - monster:
            name: Slag Warden
            hp: 30
            armor: 2
            elements: [fire]
            types: [robotic]
            attacks: [{name: Ladle, dice: d10}, {name: Spill, dice: d4, elements: [fire], targets: 99}]
            boss:
              kind: transformer
              forms:
                - name: Molten Core
                  hp: 20
                  elements: [fire]
                  types: [monster]
                  attacks: [{name: Flare, dice: d12, elements: [fire], statuses: [burn]}]

# Each step is an action; `area` moves the party, and `who` names the character that acts.
evening:
  - {area: village}
  - {who: Ilo, action: roll, skill: diplomacy, dice: [18]}
  - {who: Rook, action: buy, item: bandage}
  - {area: towpath}
  - {action: start_fight, enemies: [dark-wolf], dice: [15, 11, 8, 4]}
  - {who: Kaia, action: attack, dice: [9, 4]}
  - {action: counterattack, dice: [9]}
  - {who: Kaia, action: react, skill: knight/parry, dice: [3]}
  - {who: Kaia, action: end_turn}
  - {who: Vesper, action: use_skill, skill: sorcerex/icicle, dice: [16, 5]}
  - {action: end_fight, bux: 12}
  - {area: gate}
  - {who: Rook, action: roll, skill: tinker, dice: [5]}
  - {who: Rook, action: take_hit, amount: 4, statuses: [burn]}
  - {who: Ilo, action: roll, skill: sense, dice: [20]}
