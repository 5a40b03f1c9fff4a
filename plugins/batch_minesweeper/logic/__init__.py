"""What can be known from the numbers in view and the total of mines. Flags prove nothing."""
