"""Reports: an HTML page, Markdown and CSV for each scenario, and an index."""
