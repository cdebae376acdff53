topicvet: 1
topics:
  - {name: shop.orders.v1, partitions: 6, replicas: 3, config: {min.insync.replicas: 2}}
