# A test case. It spells out settings that are off, and has the settings that `timed` had in 0.1.0.
title: Spelt out
groupSize: 2
topics: [Where shall we go?]
consent: Do you agree to take part?
skipBallot: false
personas: []
lobby: { hosted: false }
conditions:
  - { name: people, facilitator: none, phasesHidden: false }
  - { name: reminders, facilitator: timed, settings: { opening: Hello, finalCallPercent: 70 } }
atEnd:
  - title: Last
    questions:
      - { name: why, type: text, title: Why?, key: [] }
      - { name: more, type: text, title: Anything else? }
