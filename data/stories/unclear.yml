# Where the intent is unclear, the dialog act decides. With no story for it, the tutor asks what was meant.
version: "3.1"

stories:
  - story: An unclear statement while a question is open is an answer
    steps:
      - slot_was_set: [phase: asked]
      - or:
          - slot_was_set: [exam: false]
          - slot_was_set: [exam: true]
          - slot_was_set: [teaching: true]
      - {intent: nlu_fallback, entities: [constative: constative]}
      - action: action_grade
      - slot_was_set: [phase: graded]

  - story: An unclear acknowledgement or promise is just taken note of
    steps:
      - or:
          - {intent: nlu_fallback, entities: [acknowledgement: acknowledgement]}
          - {intent: nlu_fallback, entities: [commissive: commissive]}
      - action: action_be_social

  - story: An unclear acknowledgement in a quiz leads back to it
    steps:
      - or:
          - slot_was_set: [phase: asked]
          - slot_was_set: [phase: graded]
          - slot_was_set: [teaching: true]
      - {intent: nlu_fallback, entities: [acknowledgement: acknowledgement]}
      - action: action_be_social
      - action: action_resume

  - story: An unclear request gets a question with choices
    steps:
      - or:
          - slot_was_set: [phase: idle]
          - slot_was_set: [phase: asked]
          - slot_was_set: [phase: graded]
      - {intent: nlu_fallback, entities: [directive: directive]}
      - action: action_clarify
