"""Where a lost name meets a mention: what the doc claims, and whether the code still bears it out."""
