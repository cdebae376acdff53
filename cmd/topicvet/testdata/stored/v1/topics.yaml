topicvet: 1
topics:
  - name: retail.order.placed.v1
    description: One record for each order.
    partitions: 6
    replicas: 3
    retention: 7d
    config: {cleanup.policy: delete, min.insync.replicas: 2}
  - name: retail.stock.counted.v1
    retention: forever
