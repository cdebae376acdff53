topicvet: 1
topics:
  - name: shop.order.placed.v1
    partitions: 6
    replicas: 3
    retention: 30d
    config: {min.insync.replicas: 2}
  - name: shop.stock.level.v1
    partitions: 3
    replicas: 3
    config: {cleanup.policy: compact, min.insync.replicas: 2}
