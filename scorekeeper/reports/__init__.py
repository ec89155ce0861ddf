"""What a group looks back on: statistics, charts and settling up."""
