# Rasa's own conversation tests: `./run rasa test core`. Slots stand for what the actions set.
version: "3.1"

stories:
  - story: An offered quiz, with a hint and a right answer
    steps:
      - {user: hello there, intent: greet}
      - action: action_greet
      - slot_was_set: [expecting: quiz]
      - {user: go on then, intent: affirm}
      - action: action_start_quiz
      - slot_was_set: [phase: ready, expecting: nothing]
      - action: action_ask_next
      - slot_was_set: [phase: asked]
      - {user: any clue, intent: ask_hint}
      - action: action_hint
      - {user: they make energy, intent: answer}
      - action: action_grade
      - slot_was_set: [phase: done]
      - action: action_end_quiz
      - slot_was_set: [phase: idle, expecting: quiz]
      - {user: not today, intent: deny}
      - action: action_accept_refusal

  - story: A quiz is broken off for a question and for a reminder
    steps:
      - {user: test me, intent: start_quiz}
      - action: action_start_quiz
      - slot_was_set: [phase: ready]
      - action: action_ask_next
      - slot_was_set: [phase: asked]
      - {user: hold on what is a tort, intent: explain}
      - action: action_explain
      - action: action_resume
      - {user: remind me to revise, intent: set_reminder}
      - action: action_set_reminder
      - slot_was_set: [expecting: time]
      - {user: at seven, intent: inform}
      - action: action_complete_request
      - slot_was_set: [expecting: nothing]
      - action: action_resume

  - story: A wrong answer is disputed
    steps:
      - slot_was_set: [phase: asked]
      - {user: a kind of cell, intent: answer}
      - action: action_grade
      - slot_was_set: [phase: graded]
      - {user: but I was right, intent: claim_right}
      - action: action_regrade
      - slot_was_set: [phase: ready]
      - action: action_ask_next

  - story: A mock exam withholds help
    steps:
      - {user: set me a mock exam, intent: start_exam}
      - action: action_start_exam
      - slot_was_set: [phase: ready, exam: true]
      - action: action_ask_next
      - slot_was_set: [phase: asked]
      - {user: any clue, intent: ask_hint}
      - action: action_withhold_help
      - action: action_resume
