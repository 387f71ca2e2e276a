# Going through the written cards, one at a time.
version: "3.1"

rules:
  - rule: Keep or drop the written card, and show the next
    condition: [{slot_was_set: [expecting: decision]}]
    steps:
      - or: [intent: affirm, intent: acknowledge, intent: remove_card]
      - action: action_review_cards
    wait_for_user_input: false

  - rule: With no activity under way, to go on is to keep the written card
    condition: [{slot_was_set: [expecting: decision, phase: idle, teaching: false]}]
    steps:
      - or: [intent: go_on, intent: skip]
      - action: action_review_cards
    wait_for_user_input: false

  - rule: Stop going through the written cards
    condition: [{slot_was_set: [expecting: decision, phase: idle, teaching: false]}]
    steps:
      - or: [intent: stop, intent: deny, intent: promise]
      - action: action_accept_refusal
    wait_for_user_input: false
