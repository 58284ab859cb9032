"""History -> findings: every reference that is stale today, with the commit that broke it."""
