"""Between two fights: what the first has cost, and what rest gives back."""
