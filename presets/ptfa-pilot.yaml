title: Deciding together online
groupSize: 3
topics:
  - Agree on one activity that your group would enjoy doing together.
  - Agree on one film that your group would enjoy watching together.
consent: |
  You are invited to take part in a study of how small groups reach a decision online. It takes about 50 minutes.

  - You chat under an animal name. Please do not type anything that identifies you or anyone else.
  - Some messages come from an automated system or an AI model, and what you write may be sent to that model's provider.
  - Your messages and answers are recorded, and may be published without your identity.
  - You can stop at any time, and you can have your data erased from the Help button or your personal link.
debrief: |
  We are comparing two ways of facilitating a discussion. In one of your rounds the facilitator posted
  three fixed reminders. In the other it was an automated facilitator that read the chat and took the
  parts of the Six Thinking Hats. Any facts that it stated were not checked.
conditions:
  - { name: timed, facilitator: timed, minutes: 20, board: false, earlyFinish: false }
  - {
      name: six-hats-pilot,
      facilitator: six-hats-pilot,
      minutes: 20,
      board: false,
      earlyFinish: false,
    }
beforeLobby:
  - title: About you
    questions:
      - name: age
        type: single
        title: How old are you?
        choices: [Under 18, 18 to 24, 25 to 34, 35 to 44, 45 to 54, 55 or over]
        screenOut: [Under 18]
      - name: gender
        type: single
        title: What is your gender?
        choices: [Woman, Man, Another gender, Prefer not to say]
      - name: english
        type: single
        title: How well do you use English?
        choices: [Beginner, Intermediate, Advanced, Fluent, Native]
  - title: What happens next
    text: |
      You will join two other people for two text discussions. Each has one question, and your aim is to
      **agree on one answer** before the time runs out. A few short questions follow each discussion.
    questions:
      - name: aim_check
        type: single
        title: What is your group's aim?
        choices: [To list as many ideas as possible, To agree on one answer, To win the argument]
        correct: To agree on one answer
afterEachRound:
  - title: About this discussion
    questions:
      - name: experience
        type: likert
        title: How satisfied were you with using this platform?
        choices:
          [
            Very unsatisfied,
            Unsatisfied,
            Somewhat unsatisfied,
            Neutral,
            Somewhat satisfied,
            Satisfied,
            Very satisfied,
          ]
      - name: facilitator_helped
        type: likert
        title: The facilitator helped us to reach a consensus.
        choices:
          &agreement [
            Strongly disagree,
            Disagree,
            Somewhat disagree,
            Neutral,
            Somewhat agree,
            Agree,
            Strongly agree,
          ]
      - name: agree_with_outcome
        type: likert
        title: I agree with the consensus that we reached.
        choices: *agreement
lobby:
  mix: [gender, english]
recruit:
  places: 48
analysis:
  outcome: answer.facilitator_helped
  exclude: { failedCheck: true }
