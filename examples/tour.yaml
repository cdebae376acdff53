# The topics of the tour in docs/guides/tour.md.
topicvet: 1
topics:
  - name: orders
    partitions: 3
    replicas: 3
  - name: clicks
    partitions: 1
    replicas: 3
    retention: 1h
  - name: addresses
    partitions: 1
    replicas: 3
    config: {cleanup.policy: compact}
