"""What a turn is given and what it makes: the desk, the focus and the reply."""
