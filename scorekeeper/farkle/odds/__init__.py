"""What the dice are likely to bring: the odds of a turn, and advice made from them."""
