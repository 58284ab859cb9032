"""An agent's turn: where it started, what it changed, and what the agent has been told."""
