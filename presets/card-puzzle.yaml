title: A puzzle with four cards
summary: You try a short puzzle alone, and then solve it with two other people.
groupSize: 3
topics:
  - question: Which cards must be turned over to find out whether the claim is true?
    material: |
      Each of these cards has a letter on one side and a number on the other.

      ![Four cards, which show U, K, 4 and 9](data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAjAAAADIAgMAAACLwTOhAAAADFBMVEX///8kJCSPj4/IyMgBFVfeAAAACXBIWXMAAAsTAAALEwEAmpwYAAAEvklEQVR4nO2csW7bSBCGlyRUTAA6FR+BTXqmSBH4EVxoSCFRofoqN9frJdhfEyAxUvgBUqi5R9AjpEl17VU67NKGd8md2TW1RzDAfI0NaCB++jVccklqlRIEQRAE4bfi4wPBj2UrNDdI8rhkheFMl3VLVmhy/EQF+AWPy1UYoD1RzVT0h+UqDPUdVaXUZrdcheH8EtKEvFuuwoB0lRpeXKZCU2y5svNpqQpD/vKFeaiPS1UYsj1X1twuVWEomTZXanO/VMUg87KTe4D7pSqGf/iyw1IVIuNDkqGQZCgkGQpJhkKSoZBkKCQZCkmGQpKhkGQoJBkKSYZCkqGQZCgkGQpJhkKSoZBkKCQZCkmGQpKhkGSeKX79CCbz7mH4+/CVvD3za3jp3cNfVIXmjfUOvoqf7iMHXpnq6S4qbsk36oeXEG85mdp6B08FIGKbTCbDlzvDPpmKl6n0AxC3qWQ2uGNlelamME9j7FPJnPHAyRTIypTjR0OukinQfq5jKpPxMhtsT2B90dfJlHb7eWSAl6l1rmfr81wl01gt45NpOlbGeDR4n0bmbLWMT6basTIm13L8HjNlCsQTK9PfcTKFeTG3d6crZMrJnuDKFHjPyeTmSy7GX/VMmXoyRrgyGR45mQzNcxF2yRUyvd17HhnAU4RM36WQyZ2W8cg0rfOxxxVPrXtuU8iA0zIemWobJYMpZOohZlqm38fIVElkeueAO5Up8BAnc7peJnOOKh6ZDG8Xk9nYA4T/1OkU1zPH62Uqexz3yTStWkqms08fvDLVlpd5HmcSyKB79uqR6fchGTOAYxKZHS+jdyYVc2yydsr5MgdeRu9MrExhBs0sjcyelwEdP38+ozcDaWQ6XqbRbxJzppdApnUPk9OKqgvJVDrcPoXM1j2B8FTo9gzNDh7/xSQy9ahpJu2pR5GIedOfKUZgGDXNZBTRwUXMKP9OIZOPmmZUYXYmFZ5rd00KGTVqmlHFZnhinJXR39MhjUztNs2oomkvl8sFu8s/tIz6iZ9UneIUQvGnnc3zbz7uGBn1Vs8x1P9+Qt5EyUScdj4lVzBXX4JTlWiZ0OwgUqbmJnHRMqF5U/38g5s9K+M2zVyZ0IyyGUboLCDjNs2o4u0lYm+KmWtvhmYomU9lLok4TePdFD/ODJ/4jpeB4cQJmCt2RsZpmpky9ka8MuWwkcb64F4Zp2lmytT2VNAnkw8bOTOXD42M0zQzZfpx341lhktSBbep4dKr3TSvl3lvfjtoTzJ8MqrX31PDXcscZOymeb1M81kfnbYhmRrxj2/OZMQvYzfNDBlse3scImT0HQZ9eA/J2E0zRybm3oHeiOYYkrGbZqZM8K6KuRGE+FkFZaymmSmzD8uYH8g+hmWspnm9jN6I+xNPv4z6gPh9XDY9yF1ZcdO3zo04SibBpmZWuP+QZSAyHkCSIQBJhgAkGQKQZAhAkiEASYYAJBkCkGQIQJIhAEmGACQZApBkCECSIQBJhgAkGQKQZAhAkiEASYYAJBkCkGQIQJIhAElmHcmUa1r2sFzTgpDZmpbKzNe0iGixpuVV1ZoWnlWrWpK3Znqr2S1Xsb5lnPM1LXCt1rT0t1rVouhqTcvFC4IgCIKwfv4DYrY9AkcYXYsAAAAASUVORK5CYII=)

      Someone claims: **every card here that has a vowel on one side has an even number on the other.**

      Choose all the cards that have to be turned over to test the claim, and no others.
    options: [Card U, Card K, Card 4, Card 9]
    answer: several
    key: [Card U, Card 9]
consent: |
  You are invited to take part in a study of how small groups reason.

  - You chat under an animal name. Some messages may come from an AI model, and what you write may be sent to that model's provider.
  - Please do not type anything that identifies you or anyone else.
  - What you write and answer is recorded, and may be published without your identity.
  - You can stop at any time, and you can have your data erased from the Help button or your personal link.
debrief: |
  The cards to turn are U and 9. Only a card with a vowel and an odd number would break the claim, and only
  those two could be such a card. Most people miss the 9 when they work alone. We are comparing how often groups
  find it with and without an automated facilitator. Please do not pass the answer on to anyone who may take part.
assignment: { conditions: between }
conditions:
  - { name: no facilitator, facilitator: none, minutes: 8 }
  - { name: six-hats, facilitator: six-hats, minutes: 8, readsMaterial: true, phasesHidden: true }
beforeEachRound:
  - title: On your own first
    text: Your group will not see these answers.
    questions:
      - { name: answer_before, type: task, title: "Which cards would you turn over?" }
      - name: sure_before
        type: likert
        title: How sure are you?
        choices: &sure [Not at all sure, Slightly sure, Fairly sure, Very sure, Certain]
afterEachRound:
  - title: On your own again
    text: You need not agree with your group. It will not see these answers.
    questions:
      - { name: answer_after, type: task, title: "Which cards would you turn over now?" }
      - name: sure_after
        type: likert
        title: How sure are you now?
        choices: *sure
        pairedWith: sure_before
analysis:
  outcome: group_score
  exclude: { failedCheck: true }
