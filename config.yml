recipe: default.v1
assistant_id: viva
language: en

pipeline:
  - name: bot.dialog.nlu.components.UtteranceReader
  - name: bot.dialog.nlu.components.IntentAndActClassifier
  - name: bot.dialog.nlu.components.DemoRecogniser
  - name: bot.dialog.nlu.components.EntityExtractor
  - name: FallbackClassifier
    threshold: 0.15
    ambiguity_threshold: 0

policies:
  - name: RulePolicy
    # Once no rule or story has a next step, the turn is the learner's.
    core_fallback_action_name: action_listen
  # The slots hold all that matters of the past, so a story step needs only the present state.
  - name: MemoizationPolicy
    max_history: 1
  - name: bot.dialog.activities.ActivityPolicy
