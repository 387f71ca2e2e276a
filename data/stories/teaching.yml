# Lessons, study aids and advice.
version: "3.1"

rules:
  - rule: Start a lesson
    steps:
      - intent: teach
      - action: action_teach
    wait_for_user_input: false

  - rule: Go back to a lesson
    steps:
      - intent: resume_lesson
      - action: action_resume_lesson
    wait_for_user_input: false

  - rule: Make a cheat sheet
    steps:
      - intent: cheat_sheet
      - action: action_cheat_sheet
    wait_for_user_input: false

  - rule: Make a mnemonic
    steps:
      - intent: mnemonic
      - action: action_mnemonic
    wait_for_user_input: false

  - rule: Make a table
    steps:
      - intent: make_table
      - action: action_make_table
    wait_for_user_input: false

  - rule: Give an analogy
    steps:
      - intent: analogy
      - action: action_analogy
    wait_for_user_input: false

  - rule: Recommend what to do next
    steps:
      - intent: what_next
      - action: action_recommend
    wait_for_user_input: false

  - rule: Answer worry with the facts
    steps:
      - intent: worry
      - action: action_reassure
    wait_for_user_input: false
