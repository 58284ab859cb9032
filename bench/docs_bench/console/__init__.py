"""The console: results, questions and the audit, in a browser."""
