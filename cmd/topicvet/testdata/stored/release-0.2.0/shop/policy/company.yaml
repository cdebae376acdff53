version: 1
limits:
  partitions: {min: 2, max: 48}
  replicas: {min: 2, max: 5}
  retention: {min: 1h, max: 90d}
  min.insync.replicas: {min: 2, max: 4}
