# Progress, reminders and plans.
version: "3.1"

rules:
  - rule: Show progress
    steps:
      - intent: ask_progress
      - action: action_progress
    wait_for_user_input: false

  - rule: Set a reminder
    steps:
      - or: [intent: remind, intent: set_reminder, intent: change_reminder, intent: pause_reminder, intent: resume_reminder, intent: list_reminders, intent: cancel_reminder, intent: set_zone]
      - action: action_remind
    wait_for_user_input: false

  - rule: Take the time that was asked for
    condition: [{slot_was_set: [expecting: reminder]}]
    steps:
      - or: [intent: inform, intent: affirm, intent: acknowledge]
      - action: action_remind
    wait_for_user_input: false

  - rule: Plan for an exam
    steps:
      - or: [intent: plan, intent: make_plan, intent: show_plan, intent: drop_plan]
      - action: action_plan
    wait_for_user_input: false

  - rule: Take the date that was asked for
    condition: [{slot_was_set: [expecting: date]}]
    steps:
      - or: [intent: inform, intent: affirm, intent: acknowledge]
      - action: action_plan
    wait_for_user_input: false
