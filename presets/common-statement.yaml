title: Finding common ground
summary: You give your view on a local question. An AI drafts statements for your group, which you rank and improve.
groupSize: 3
topics:
  - Should town centres be closed to private cars at weekends?
consent: |
  You are invited to take part in a study of how people with different views find common ground.

  - What you write is sent to an AI model's provider. The model writes statements from it, which the others in your group read.
  - Please do not type anything that identifies you or anyone else.
  - What you write and answer is recorded, and may be published without your identity.
  - You can stop at any time, and you can have your data erased from the Help button or your personal link.
debrief: |
  The statements were written by an AI model from your group's opinions and comments, and nobody checked them.
  We are studying whether such statements bring a group's views closer together.
conditions:
  - { name: AI mediator, facilitator: none, skipDiscussion: true }
beforeEachRound:
  - title: Your own view
    text: "The question is: **{{question}}**"
    questions:
      - name: stance_before
        type: likert
        title: Where do you stand?
        choices:
          &stance [
            Strongly against,
            Against,
            Somewhat against,
            Undecided,
            Somewhat for,
            For,
            Strongly for,
          ]
      - { name: opinion, type: text, title: "Give your view and your reasons, in a few sentences." }
  - title: First drafts
    text: Each of these tries to say what your whole group could accept.
    groupStep:
      name: drafts
      count: 3
      prompt: |
        A group was asked {{question}}
        These are its members' opinions: {{group.opinion}}

        Draft a statement of under 120 words, in the group's own voice, that as many of them as possible could
        endorse. Give a minority's concern its due, say plainly where they still differ, and add no argument or fact of
        your own.
  - title: Your group's favourite
    text: |
      An AI wrote this draft, and your group ranked no other above it.

      > {{winner.drafts}}
    groupStep: { name: first_choice }
    questions:
      - { name: critique, type: text, title: "What would you change, add or take out?" }
  - title: Second drafts
    text: These take your group's comments into account.
    groupStep:
      name: revisions
      count: 3
      prompt: |
        A group was asked {{question}}
        These are its members' opinions: {{group.opinion}}

        It preferred this statement: {{winner.drafts}}

        These are its members' comments on that statement: {{group.critique}}

        Revise the statement so that more of them could endorse it, in under 120 words. Where two comments conflict,
        let the statement show the disagreement. Add no argument or fact of your own.
  - title: Your group's statement
    text: |
      An AI wrote this statement, and your group ranked no other above it.

      > {{winner.revisions}}
    groupStep: { name: final_choice }
    questions:
      - name: endorse
        type: likert
        title: I can stand behind this statement.
        choices: [Strongly disagree, Disagree, Neutral, Agree, Strongly agree]
  - title: Your view now
    questions:
      - name: stance_after
        type: likert
        title: "{{question}} Where do you stand now?"
        choices: *stance
        pairedWith: stance_before
analysis:
  outcome: answer.endorse
  exclude: { failedCheck: true }
