# A request that lacks a detail, or needs a yes, waits for one turn.
version: "3.1"

rules:
  - rule: Complete the request with the detail that was asked for
    steps:
      - or:
          - slot_was_set: [expecting: time]
          - slot_was_set: [expecting: zone]
          - slot_was_set: [expecting: which]
          - slot_was_set: [expecting: date]
          - slot_was_set: [expecting: topic]
          - slot_was_set: [expecting: note]
      - or: [intent: inform, intent: affirm, intent: acknowledge]
      - action: action_complete_request
    wait_for_user_input: false

  - rule: Do what was agreed to
    condition: [{slot_was_set: [expecting: confirmation]}]
    steps:
      - intent: affirm
      - action: action_complete_request
    wait_for_user_input: false

  - rule: A mere acknowledgement agrees to nothing
    condition: [{slot_was_set: [expecting: confirmation]}]
    steps:
      - intent: acknowledge
      - action: action_accept_refusal
    wait_for_user_input: false

  - rule: Let go of the request
    steps:
      - &asked_for_something
        or:
          - slot_was_set: [expecting: time]
          - slot_was_set: [expecting: zone]
          - slot_was_set: [expecting: which]
          - slot_was_set: [expecting: date]
          - slot_was_set: [expecting: topic]
          - slot_was_set: [expecting: correction]
          - slot_was_set: [expecting: note]
          - slot_was_set: [expecting: confirmation]
          - slot_was_set: [expecting: claim]
      - or: [intent: deny, intent: promise]
      - action: action_accept_refusal
    wait_for_user_input: false

  - rule: With no activity under way, to stop or move on is to let go of the request
    steps:
      - slot_was_set: [phase: idle, teaching: false]
      - *asked_for_something
      - or: [intent: stop, intent: skip, intent: go_on]
      - action: action_accept_refusal
    wait_for_user_input: false

  - rule: Leave while something is being asked for
    steps:
      - slot_was_set: [phase: idle, teaching: false]
      - *asked_for_something
      - intent: goodbye
      - action: action_be_social
    wait_for_user_input: false

  - rule: Wait for the explanation that was invited
    condition: [{slot_was_set: [expecting: claim]}]
    steps:
      - or: [intent: affirm, intent: acknowledge]
      - action: action_invite_explanation
    wait_for_user_input: false

  - rule: Start the lesson that was offered
    condition: [{slot_was_set: [expecting: lesson]}]
    steps:
      - or: [intent: affirm, intent: acknowledge]
      - action: action_teach
    wait_for_user_input: false

  - rule: Turn the lesson down
    condition: [{slot_was_set: [expecting: lesson]}]
    steps:
      - or: [intent: deny, intent: promise]
      - action: action_accept_refusal
    wait_for_user_input: false

  - rule: To go on is to start the lesson that was offered
    condition: [{slot_was_set: [expecting: lesson, phase: idle, teaching: false]}]
    steps:
      - intent: go_on
      - action: action_teach
    wait_for_user_input: false
