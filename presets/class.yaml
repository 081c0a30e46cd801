title: Class discussion
groupSize: 4-5
topics:
  - What one change would most improve this course?
  - How should we spend the last session of term?
skipBallot: true
conditions:
  - { name: class, facilitator: six-hats, minutes: 10, rule: majority, readsMaterial: true }
assignment: { conditions: between, rounds: 2, topicOrder: fixed }
lobby: { hosted: true, ownNames: true, regroup: true }
dropout: { graceSec: 60, gatherMinutes: 2 }
recruit: { places: 1000 }
analysis:
  outcome: ratified
