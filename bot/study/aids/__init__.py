"""Things to study from: cheat sheets, tables and mnemonics."""
