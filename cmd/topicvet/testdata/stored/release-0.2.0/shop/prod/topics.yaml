topicvet: 1
topics:
  - {name: prod.low.v1, partitions: 2, replicas: 2, retention: 2h, config: {min.insync.replicas: 1}}
  - {name: prod.high.v1, partitions: 13, replicas: 5, retention: 31d, config: {min.insync.replicas: 4}}
