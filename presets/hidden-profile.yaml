# Each member's own facts favour Alder Point: it is 3 points ahead for them, and the others 1 each.
# A brief does not say which of its facts the others lack.
# Pooled, Birch Hollow has 5 points, Alder Point 1 and Cedar Mill -1.
title: Choosing a site together
summary: You read about three places, and agree with two other people on the best one.
groupSize: 3
topics:
  - question: Which site should the town choose for its children's summer camp?
    material: |
      You are on a committee of three. The town can rent one of three sites, all at the same price.
      **Count every point for or against a site as equally important.** The best site is the one with the
      best balance. Members visited on different days, so they may not all know the same things.

      | Site | Beds | Setting |
      | --- | --- | --- |
      | Alder Point | 60 | Lake shore |
      | Birch Hollow | 60 | Woodland |
      | Cedar Mill | 60 | Farmland |
    briefs:
      - |
        ### Alder Point
        - Alder Point has a safe beach.
        - Alder Point has new dormitories.
        - Alder Point failed its last kitchen inspection.
        - Alder Point has a bus stop at its gate.
        - Alder Point has a large sports field.

        ### Birch Hollow
        - Birch Hollow has marked woodland trails.
        - Birch Hollow has a nurse on site day and night.
        - Birch Hollow has buildings that look worn.
        - Birch Hollow can be used throughout by wheelchair.
        - Birch Hollow has no place to swim.

        ### Cedar Mill
        - Cedar Mill has a craft workshop.
        - Cedar Mill lies beside a busy road with no fence.
        - Cedar Mill has a small farm.
        - Cedar Mill has cramped rooms.
        - Cedar Mill is the nearest to town.
      - |
        ### Alder Point
        - Alder Point has a safe beach.
        - Alder Point has new dormitories.
        - Alder Point has no indoor space for wet days.
        - Alder Point has a bus stop at its gate.
        - Alder Point has a large sports field.

        ### Birch Hollow
        - Birch Hollow has marked woodland trails.
        - Birch Hollow has a hall that holds everyone when it rains.
        - Birch Hollow has buildings that look worn.
        - Birch Hollow has a cook who caters for allergies.
        - Birch Hollow has no place to swim.

        ### Cedar Mill
        - Cedar Mill has a craft workshop.
        - Cedar Mill floods after heavy rain.
        - Cedar Mill has a small farm.
        - Cedar Mill has cramped rooms.
        - Cedar Mill is the nearest to town.
      - |
        ### Alder Point
        - Alder Point has a safe beach.
        - Alder Point has new dormitories.
        - Alder Point must be shared with a noisy holiday park.
        - Alder Point has a bus stop at its gate.
        - Alder Point has a large sports field.

        ### Birch Hollow
        - Birch Hollow has marked woodland trails.
        - Birch Hollow includes trained instructors in the rent.
        - Birch Hollow has buildings that look worn.
        - Birch Hollow has the best safety record in the region.
        - Birch Hollow has no place to swim.

        ### Cedar Mill
        - Cedar Mill has a craft workshop.
        - Cedar Mill is free for only half of the weeks needed.
        - Cedar Mill has a small farm.
        - Cedar Mill has cramped rooms.
        - Cedar Mill is the nearest to town.
    options: [Alder Point, Birch Hollow, Cedar Mill]
    key: Birch Hollow
consent: |
  You are invited to take part in a study of how small groups pool what they know.

  - You chat under an animal name. Some messages may come from an AI model, and what you write may be sent to that model's provider.
  - Please do not type anything that identifies you or anyone else.
  - What you write and answer is recorded, and may be published without your identity.
  - You can stop at any time, and you can have your data erased from the Help button or your personal link.
debrief: |
  The sites are invented. Each of you was given some facts that the others lacked, and Birch Hollow comes
  out best only when all of them are put together. We are comparing how often groups find that with and
  without an automated facilitator. Please do not pass the answer on to anyone who may take part.
assignment: { conditions: between }
conditions:
  - { name: no facilitator, facilitator: none, minutes: 10 }
  - { name: six-hats, facilitator: six-hats, minutes: 10, readsMaterial: true, phasesHidden: true }
beforeEachRound:
  - title: On your own first
    text: Your group will not see these answers.
    questions:
      - { name: answer_before, type: task, title: "Which site would you choose?" }
      - name: sure_before
        type: likert
        title: How sure are you?
        choices: &sure [Not at all sure, Slightly sure, Fairly sure, Very sure, Certain]
afterEachRound:
  - title: On your own again
    text: You need not agree with your group. It will not see these answers.
    questions:
      - { name: answer_after, type: task, title: "Which site do you now think is best?" }
      - name: sure_after
        type: likert
        title: How sure are you now?
        choices: *sure
        pairedWith: sure_before
analysis:
  outcome: group_score
  exclude: { failedCheck: true }
