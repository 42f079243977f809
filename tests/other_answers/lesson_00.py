"""Right answers, reached otherwise than the worked ones."""

first_prediction = 12.3
