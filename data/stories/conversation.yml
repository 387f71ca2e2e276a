# Talk that is not about the notes.
version: "3.1"

rules:
  - rule: Greet
    steps:
      - intent: greet
      - action: action_greet
    wait_for_user_input: false

  - rule: Be polite
    steps:
      - or: [intent: thank, intent: smalltalk]
      - action: action_be_social
    wait_for_user_input: false

  - rule: Take note
    condition: [{slot_was_set: [expecting: nothing]}]
    steps:
      - or: [intent: acknowledge, intent: promise]
      - action: action_be_social
    wait_for_user_input: false

  - rule: Say goodbye
    condition: [{slot_was_set: [phase: idle, expecting: nothing, teaching: false]}]
    steps:
      - or: [intent: goodbye, intent: affirm, intent: deny]
      - action: action_be_social
    wait_for_user_input: false

  - rule: Help
    steps:
      - intent: ask_help
      - action: action_help
    wait_for_user_input: false

  - rule: Redirect what a tutor should not serve
    steps:
      - intent: out_of_scope
      - action: action_redirect
    wait_for_user_input: false
