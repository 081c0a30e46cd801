title: Brainstorming with an AI colleague
groupSize: 3
consent: |
  You are invited to take part in a study of how groups brainstorm with an AI. It takes about 25 minutes.

  - You chat under an animal name. Please do not type anything that identifies you or anyone else.
  - Some messages come from an automated system or an AI model, and what you write may be sent to that model's provider.
  - Your messages and answers are recorded, and may be published without your identity.
  - You can stop at any time, and you can have your data erased from the Help button or your personal link.
debrief: |
  We are studying which controls a group wants over an AI colleague. You had none in the first round,
  and any of you could change them in the second.
conditions:
  - {
      name: fixed,
      facilitator: koala-proactive,
      minutes: 5,
      ideaMinutes: 3,
      rule: top-n,
      topN: 3,
      earlyFinish: false,
      topic: "What would give a team a sense of community and belonging?",
    }
  - {
      name: adjustable,
      facilitator: koala-proactive,
      minutes: 5,
      ideaMinutes: 3,
      rule: top-n,
      topN: 3,
      earlyFinish: false,
      controlAccess: anyone,
      topic: "How could team members be recognised and rewarded for what they contribute?",
    }
assignment:
  order: fixed
beforeLobby:
  - title: What happens next
    text: |
      You will brainstorm with two other people in two short rounds. In each you have **three minutes** to
      put ideas forward, and then two to pick your **top three** on the board beside the chat.
      An AI called Koala takes part. It replies when named, and may also speak without being asked.
beforeEachRound:
  - title: You can now adjust Koala
    onlyIn: [adjustable]
    text: In this round any of you can choose **Adjust the AI** to change when, how and where Koala speaks.
afterEachRound:
  - title: About Koala
    questions:
      - {
          name: wished,
          type: text,
          title: "What, if anything, do you wish Koala had done differently?",
        }
  - title: About the controls
    onlyIn: [adjustable]
    questions:
      - name: controls_useful
        type: likert
        title: How useful were the controls?
        choices: ["1: not useful", 2, 3, 4, "5: very useful"]
      - { name: controls_why, type: text, title: "Why?" }
      - name: who_controls
        type: single
        title: Who should be able to change them?
        choices: [Anyone, A majority, One chosen person, Nobody]
      - name: control_ways
        type: ranking
        title: Rank these ways of adjusting an AI, best first.
        choices: [Choosing a role, Telling it in the chat, Choosing a character]
recruit:
  places: 18
analysis:
  outcome: facilitator_share
  exclude: { failedCheck: true }
