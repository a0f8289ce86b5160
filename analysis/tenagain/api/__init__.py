"""What `import tenagain` offers."""
