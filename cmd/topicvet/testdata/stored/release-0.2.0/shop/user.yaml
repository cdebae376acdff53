apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata: {name: cashier}
spec:
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: shop.orders.v1}
        operations: [Read]
