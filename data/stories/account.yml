# A learner's account.
version: "3.1"

rules:
  - rule: Export
    steps:
      - intent: export_data
      - action: action_export_data
    wait_for_user_input: false

  - rule: Delete everything
    steps:
      - intent: delete_data
      - action: action_delete_data
    wait_for_user_input: false

  - rule: Sign out
    steps:
      - intent: sign_out
      - action: action_sign_out
    wait_for_user_input: false

  - rule: Link channels
    steps:
      - intent: link
      - action: action_link
    wait_for_user_input: false
