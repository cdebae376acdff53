topicvet: 1
topics:
  - {name: shop.orders.v1, owner: checkout-team, partitions: 24, replicas: 3, retention: 60d}
  - {name: shop.low.v1, partitions: 1, replicas: 1, retention: 1m, config: {min.insync.replicas: 1}}
  - {name: shop.high.v1, partitions: 49, replicas: 6, retention: 91d, config: {min.insync.replicas: 5}}
  - {name: shop.sales_eu.v1}
