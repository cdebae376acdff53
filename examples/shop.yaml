topicvet: 1
topics:
  - name: shop-orders
    partitions: 6
    replicas: 3
    retention: 30d
    config: {min.insync.replicas: 2}
  - name: shop-stock
    partitions: 3
    replicas: 3
    config: {cleanup.policy: compact, min.insync.replicas: 2}
