# A cluster that has been in use for years, for the sandbox to start from.
topicvet: 1
topics:
  - {name: shop.orders.v1, partitions: 6, replicas: 3, config: {min.insync.replicas: 2}}
  - {name: shop.carts.v1, partitions: 3, replicas: 1}
  - {name: OrderEvents, partitions: 1, replicas: 2}
  - {name: eu.shop.orders.v1, partitions: 6, replicas: 2}
  - {name: eu.checkpoints.internal, partitions: 1, replicas: 2}
  - {name: _schemas, partitions: 1, replicas: 2}
