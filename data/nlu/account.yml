# A learner's devices and data.
# Model-written and model-labelled. docs/understanding.md explains the metadata.
version: "3.1"

nlu:
  - intent: link
    metadata: {act: directive}
    examples: |
      - link my accounts
      - link my telegram
      - connect my phone to this account
      - give me a link code
      - how do I sync with my laptop
      - I want to use this on my phone too
      - merge my progress from the web
      - join this chat with my other account
      - pair another device
      - can I continue on telegram
      - connect alexa to my account
      - sync my progress across devices
      - get me a pairing code
      - use the same progress in the browser
      - link this device
      - combine my two accounts
      - how do I carry my cards over to my tablet
      - connect this to the web chat
      - redeem link code 48213377
      - link with code 90417265

  - intent: link
    metadata: {act: constative, when: [idle, offered, lesson]}
    examples: |
      - I have a link code
      - my code is 55120934
      - I also use you on another device
      - my progress from telegram isn't showing here

  - intent: export_data
    metadata: {act: directive}
    examples: |
      - export my cards
      - export my data
      - export
      - export all my notes
      - how do I export my cards
      - download my notes
      - download my data
      - give me a copy of my cards
      - send me all my flashcards as a file
      - export my [biology](topic) deck
      - export to anki
      - save my cards as a csv
      - can I get my review history as a file
      - back up my notes for me
      - let me download everything you have on me
      - I want to take my cards elsewhere
      - exprot my deck
      - get my progress out as json
      - I would like to request a copy of my personal data.
      - dump my decks to a file

  - intent: delete_data
    metadata: {act: directive}
    examples: |
      - delete my account
      - delete all my data
      - how do I delete my data
      - erase my data
      - wipe everything about me
      - remove my account and all my notes
      - forget me completely
      - close my account for good
      - delete everything you know about me
      - I want my data erased
      - purge my history and cards
      - permanently delete my profile
      - get rid of my account
      - delete me
      - erase all my progress and notes
      - pls wipe my data
      - I hereby request the erasure of my personal data.
      - remove all my information from this service
      - can you delete my account?

  - intent: sign_out
    metadata: {act: directive}
    examples: |
      - sign me out
      - log out
      - logout
      - log me off
      - sign off this device
      - sign out of my account
      - please log me out of this browser
      - I want to sign out
      - how do I log out
      - end my session and sign me out
      - disconnect this browser from my account
      - sign out everywhere
      - signout
      - log out pls, this is a shared computer
      - can you sign me out
      - Kindly log me out.
      - sign out now
