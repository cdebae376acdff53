topicvet: 1
topics:
  - {name: retail.log.written, config: {retention.ms: soon}}
  - {name: retail.log.read, config: {segment.bytes: 1000}}
