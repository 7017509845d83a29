"""General bots, the runner, statistics and verdicts."""
