// A small shop, which is checked like any other folder. Billing misspells a topic, and two names collide in metrics.

import { fromFiles } from "../../lib/foldersources.js";

/** The topics that each service reads and writes. @type {Record<string, {reads: string[], writes: string[]}>} */
const services = {
  checkout: { reads: ["stock.levels"], writes: ["orders.placed", "orders.cancelled"] },
  billing: { reads: ["orders.placed", "orders.canceled"], writes: ["payments.received", "payments.refunded"] },
  warehouse: { reads: ["orders.placed", "orders.cancelled", "payments.received"], writes: ["stock.levels", "parcels.packed"] },
  shipping: { reads: ["parcels.packed"], writes: ["parcels.sent", "parcels.delivered"] },
  mailer: { reads: ["payments.received", "payments.refunded", "parcels.sent", "parcels.delivered"], writes: [] },
};

const declared = [...Object.values(services).flatMap(({ writes }) => writes), "stock_levels"];

/** @param {string} name */
const manifest = (name) => `apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: ${name.replace("_", "-")}
  labels:
    strimzi.io/cluster: shop
spec:
  topicName: ${name}
  partitions: 6
  replicas: 3
`;

/** @param {string} service @param {{reads: string[], writes: string[]}} topics */
const program = (service, { reads, writes }) => `from confluent_kafka import Consumer, Producer

consumer = Consumer({"group.id": "${service}"})
consumer.subscribe(${JSON.stringify(reads)})
producer = Producer({})

def publish(event):
${writes.map((topic) => `    producer.produce("${topic}", event)`).join("\n") || "    pass"}
`;

export function exampleFolder() {
  const files = [
    ["deploy/topics.yaml", declared.map(manifest).join("---\n")],
    ...Object.entries(services).flatMap(([service, topics]) => [
      [`${service}/requirements.txt`, "confluent-kafka\n"], [`${service}/main.py`, program(service, topics)],
    ]),
  ];
  return fromFiles(files.map(([path, text]) => [`example-shop/${path}`, new File([text], path)]));
}
