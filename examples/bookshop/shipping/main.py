"""Sends a parcel for each order, and recalls it if the order is cancelled."""

import os

from confluent_kafka import Consumer, Producer

PLACED = "orders-placed"
CANCELLED = "orders-canceled"
PARCELS = "parcels"

connection = {
    "bootstrap.servers": os.environ["KAFKA_SERVERS"],
    "security.protocol": "SASL_SSL",
    "sasl.mechanism": "SCRAM-SHA-512",
    "sasl.username": "shipping",
    "sasl.password": os.environ["KAFKA_SASL_PASSWORD"],
}
consumer = Consumer({**connection, "group.id": "shipping"})
producer = Producer(connection)

consumer.subscribe([PLACED, CANCELLED])
while True:
    order = consumer.poll(1.0)
    if order is not None and not order.error():
        status = "sent" if order.topic() == PLACED else "recalled"
        producer.produce(PARCELS, key=order.key(), value=status)
        producer.poll(0)
