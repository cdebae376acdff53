from confluent_kafka import Consumer

LATE_TOPIC = "shop.late.v1"
consumer = Consumer({})
consumer.subscribe(["^depot\\..*"])
