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
      - intent: set_reminder
      - action: action_set_reminder
    wait_for_user_input: false

  - rule: Change a reminder
    steps:
      - intent: change_reminder
      - action: action_change_reminder
    wait_for_user_input: false

  - rule: Pause reminders
    steps:
      - intent: pause_reminder
      - action: action_pause_reminder
    wait_for_user_input: false

  - rule: Resume reminders
    steps:
      - intent: resume_reminder
      - action: action_resume_reminder
    wait_for_user_input: false

  - rule: List the reminders
    steps:
      - intent: list_reminders
      - action: action_list_reminders
    wait_for_user_input: false

  - rule: Cancel reminders
    steps:
      - intent: cancel_reminder
      - action: action_cancel_reminder
    wait_for_user_input: false

  - rule: Change the time zone
    steps:
      - intent: set_zone
      - action: action_set_zone
    wait_for_user_input: false

  - rule: Plan for an exam
    steps:
      - intent: make_plan
      - action: action_make_plan
    wait_for_user_input: false

  - rule: Show the plans
    steps:
      - intent: show_plan
      - action: action_show_plan
    wait_for_user_input: false

  - rule: Drop a plan
    steps:
      - intent: drop_plan
      - action: action_drop_plan
    wait_for_user_input: false
