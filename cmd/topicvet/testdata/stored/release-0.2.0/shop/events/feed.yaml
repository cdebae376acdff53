publishes:
  - id: announcements
