title: Brainstorming in a group
groupSize: 3
topics:
  - What would make hybrid meetings better for the people who join remotely?
  - What would get more employees to use a chatbot for HR services?
  - Which giveaways should we bring to a conference for customers?
consent: |
  You are invited to take part in a study of how groups brainstorm online. It takes about 40 minutes.

  - You chat under an animal name. Please do not type anything that identifies you or anyone else.
  - Some messages come from an automated system or an AI model, and what you write may be sent to that model's provider.
  - Your messages and answers are recorded, and may be published without your identity.
  - You can stop at any time, and you can have your data erased from the Help button or your personal link.
debrief: |
  We are studying how an AI colleague changes a brainstorm. Your three rounds had no AI, an AI that
  spoke only when named, and an AI that chose for itself when to speak.
conditions:
  - {
      name: no-ai,
      facilitator: none,
      minutes: 5,
      ideaMinutes: 3,
      rule: top-n,
      topN: 3,
      earlyFinish: false,
    }
  - {
      name: reactive,
      facilitator: koala-reactive,
      minutes: 5,
      ideaMinutes: 3,
      rule: top-n,
      topN: 3,
      earlyFinish: false,
    }
  - {
      name: proactive,
      facilitator: koala-proactive,
      minutes: 5,
      ideaMinutes: 3,
      rule: top-n,
      topN: 3,
      earlyFinish: false,
    }
assignment:
  order: fixed
beforeLobby:
  - title: What happens next
    text: |
      You will brainstorm with two other people in three short rounds. In each you have **three minutes** to
      put ideas forward, and then two to pick your **top three** on the board beside the chat.
beforeEachRound:
  - title: Koala joins you
    onlyIn: [reactive]
    text: In this round an AI called Koala is in the chat. It replies when you write its name.
  - title: Koala joins in
    onlyIn: [proactive]
    text: In this round Koala still replies when named, and may also speak without being asked.
afterEachRound:
  - title: About this round
    onlyIn: [no-ai]
    questions:
      - {
          name: effective,
          type: text,
          title: "Did the brainstorm work, and are you pleased with its ideas?",
        }
      - {
          name: teamwork,
          type: text,
          title: "How well did the people work together, and what could be better?",
        }
      - name: creativity
        type: matrix
        scale: creativity_support
        title: Thinking of this round in the chat, how true is each statement?
        choices: &extent [Not at all, A little, Somewhat, A great deal, Not applicable]
        unscored: [Not applicable]
        rows: &support
          - Others could work with me easily
          - Sharing ideas was easy
          - I would gladly work this way often
          - I enjoyed it
          - I could explore many different ideas
          - I could be very creative
          - I could express myself fully
          - I was satisfied with what I got from it
          - The result was worth the effort
      - name: people_contributions
        type: matrix
        title: The other people's contributions were
        choices: *extent
        unscored: [Not applicable]
        rows: [Novel, Valuable, Surprising]
  - title: About this round
    onlyIn: [reactive, proactive]
    questions:
      - {
          name: effective,
          type: text,
          title: "Did the brainstorm work, and are you pleased with its ideas?",
        }
      - {
          name: teamwork,
          type: text,
          title: "How well did the people work together, and what could be better?",
        }
      - {
          name: with_koala,
          type: text,
          title: "How well did the people and Koala work together, and what could be better?",
        }
      - name: creativity
        type: matrix
        scale: creativity_support
        title: Thinking of this round with Koala in the group, how true is each statement?
        choices: *extent
        unscored: [Not applicable]
        rows: *support
      - name: people_contributions
        type: matrix
        title: The other people's contributions were
        choices: *extent
        unscored: [Not applicable]
        rows: [Novel, Valuable, Surprising]
      - name: koala_contributions
        type: matrix
        title: Koala's contributions were
        choices: *extent
        unscored: [Not applicable]
        rows: [Novel, Valuable, Surprising]
  - title: Compared with the first round
    onlyIn: [reactive]
    questions:
      - { name: difference, type: text, title: "What was different about working with Koala?" }
atEnd:
  - title: Looking back
    questions:
      - name: preferred
        type: single
        title: Which round did you like best?
        choices:
          [
            Without Koala,
            With Koala speaking only when asked,
            With Koala joining in by itself,
            No preference,
            Unsure,
          ]
      - { name: preferred_why, type: text, title: "Why?" }
      - {
          name: other_ways,
          type: text,
          required: false,
          title: "How else could an AI best take part in a brainstorm?",
        }
recruit:
  places: 18
analysis:
  outcome: scale.creativity_support
  exclude: { failedCheck: true }
