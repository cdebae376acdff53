version: 1
conventions:
  - preset: recommended
