# The key was written for this preset by a language model, and no survival expert has checked it.
title: Stranded in the snow
summary: You rank some things by how much they would help in an emergency, alone and then with two other people.
groupSize: 3
topics:
  - question: In what order would these things help your group to survive until it is found?
    material: |
      The three of you are driving over a mountain pass when your van slides into a drift. Nobody is hurt, but the
      engine will not start and there is no phone signal. You are wearing ordinary coats and shoes.

      | What | How it stands |
      | --- | --- |
      | Time | 4 in the afternoon, an hour before dark |
      | Weather | Heavy snow until morning, falling to −18 °C |
      | Nearest house | 25 km away |
      | Who knows | A friend expects you tonight, and knows your route |

      You find eight things in the van. Rank them, with the most useful first.
    options:
      - A road map
      - A snow shovel
      - A bag of nuts
      - Three sleeping bags
      - A bottle of brandy
      - An orange tarpaulin
      - Candles, matches and a tin
      - A torch
    answer: ranking
    key:
      - Three sleeping bags
      - Candles, matches and a tin
      - An orange tarpaulin
      - A torch
      - A snow shovel
      - A bag of nuts
      - A road map
      - A bottle of brandy
consent: |
  You are invited to take part in a study of how small groups weigh things up.

  - You chat under an animal name. Some messages may come from an AI model, and what you write may be sent to that model's provider.
  - Please do not type anything that identifies you or anyone else.
  - What you write and answer is recorded, and may be published without your identity.
  - You can stop at any time, and you can have your data erased from the Help button or your personal link.
debrief: |
  Our order assumes that you stay with the van, since someone will raise the alarm. Warmth comes first: the sleeping
  bags, and the candles, with which you can also melt snow. Being seen comes next: the tarpaulin, the torch, and the shovel
  to keep the van clear. Food matters little for one night, a map tempts you to walk, and alcohol makes you lose heat.
  This is an exercise, and not safety advice. We are comparing groups with and without an automated facilitator.
assignment: { conditions: between }
conditions:
  - { name: no facilitator, facilitator: none, minutes: 12 }
  - { name: six-hats, facilitator: six-hats, minutes: 12, readsMaterial: true, phasesHidden: true }
beforeEachRound:
  - title: On your own first
    text: Your group will not see these answers.
    questions:
      - {
          name: answer_before,
          type: task,
          title: "Put them in your own order, with the most useful first.",
        }
      - name: sure_before
        type: likert
        title: How sure are you?
        choices: &sure [Not at all sure, Slightly sure, Fairly sure, Very sure, Certain]
afterEachRound:
  - title: On your own again
    text: You need not agree with your group. It will not see these answers.
    questions:
      - { name: answer_after, type: task, title: "Put them in the order that you now think best." }
      - name: sure_after
        type: likert
        title: How sure are you now?
        choices: *sure
        pairedWith: sure_before
analysis:
  outcome: group_score
  exclude: { failedCheck: true }
