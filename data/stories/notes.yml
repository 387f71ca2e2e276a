# Requests to be taught, which may come at any point.
version: "3.1"

rules:
  - rule: Explain
    steps:
      - intent: explain
      - action: action_explain
    wait_for_user_input: false

  - rule: Compare
    steps:
      - intent: compare
      - action: action_compare
    wait_for_user_input: false

  - rule: Give an example
    steps:
      - intent: ask_example
      - action: action_example
    wait_for_user_input: false

  - rule: Say more
    steps:
      - intent: elaborate
      - action: action_elaborate
    wait_for_user_input: false

  - rule: Say it more simply
    steps:
      - intent: simplify
      - action: action_simplify
    wait_for_user_input: false

  - rule: Sum up
    steps:
      - intent: summarize
      - action: action_summarize
    wait_for_user_input: false

  - rule: List the topics
    steps:
      - intent: list_topics
      - action: action_list_topics
    wait_for_user_input: false

  - rule: Work an example
    steps:
      - intent: demo
      - action: action_demo
    wait_for_user_input: false

  - rule: Add a card
    steps:
      - intent: add_note
      - action: action_add_note
    wait_for_user_input: false

  - rule: Outside a quiz, to go on is to hear more
    condition: [{slot_was_set: [phase: idle, expecting: nothing, teaching: false]}]
    steps:
      - intent: go_on
      - action: action_elaborate
    wait_for_user_input: false

  - rule: Judge a claim
    steps:
      - intent: check_claim
      - action: action_check_claim
    wait_for_user_input: false

  - rule: Listen to an explanation
    steps:
      - intent: offer_explanation
      - action: action_invite_explanation
    wait_for_user_input: false

  - rule: Stay within a course
    steps:
      - intent: choose_course
      - action: action_choose_course
    wait_for_user_input: false

  - rule: Put a deck in a course
    steps:
      - intent: put_in_course
      - action: action_put_in_course
    wait_for_user_input: false

  - rule: Write cards
    steps:
      - intent: make_cards
      - action: action_make_cards
    wait_for_user_input: false

  - rule: Go through the written cards
    steps:
      - intent: review_cards
      - action: action_review_cards
    wait_for_user_input: false
