title: Untitled study
topics:
  - What should your group decide?
consent: |
  You are invited to take part in a study of how small groups decide.

  - You chat under an animal name. Some messages may come from an AI model, and what you write may be sent to that model's provider.
  - Please do not type anything that identifies you or anyone else.
  - What you write and answer is recorded, and may be published without your identity.
  - You can stop at any time, and you can have your data erased from the Help button or your personal link.
assignment: { conditions: between }
conditions:
  - { name: Condition 1, facilitator: six-hats }
analysis:
  outcome: reached_consensus
  exclude: { failedCheck: true }
