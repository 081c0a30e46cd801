title: Thinking a problem through with AI experts
groupSize: 1
topics:
  - How could an app help a household waste less food?
  - How could a library help people find books that they would never think to look for?
consent: |
  You are invited to take part in a study of how people develop ideas with several AI experts. It takes about 30 minutes.

  - You chat under an animal name. Please do not type anything that identifies you or anyone else.
  - Some messages come from an automated system or an AI model, and what you write may be sent to that model's provider.
  - Your messages and answers are recorded, and may be published without your identity.
  - You can stop at any time, and you can have your data erased from the Help button or your personal link.
debrief: |
  We are comparing two designs. In one the AI experts replied in a fixed order. In the other each
  spoke only when it was confident that it had something to add.
conditions:
  - { name: turn-taking, facilitator: yes-and, minutes: 10, board: false }
  - { name: linear, facilitator: yes-and, settings: { design: linear }, minutes: 10, board: false }
beforeLobby:
  - title: What happens next
    text: |
      You will work on two problems with three AI experts: a Designer, an ML Researcher and an Engineer.
      Begin with your own first thought. Write an expert's name to call on it, and **Sage** for a summary.
afterEachRound:
  - title: About this conversation
    questions:
      - name: conversation
        type: matrix
        scale: conversation_quality
        title: How far do you agree?
        choices: [Strongly disagree, Disagree, Neutral, Agree, Strongly agree]
        rows:
          [
            It showed me angles that I had not considered,
            I was the one steering,
            It felt like a natural conversation,
          ]
      - { name: next_step, type: text, title: "What would you do next about this problem?" }
recruit:
  places: 24
analysis:
  outcome: scale.conversation_quality
  exclude: { failedCheck: true }
