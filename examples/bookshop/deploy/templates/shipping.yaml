apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: shipping
  labels:
    strimzi.io/cluster: {{ .Values.cluster }}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: orders-, patternType: prefix}
        operations: [Read]
      - resource: {type: group, name: shipping}
        operations: [Read]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shipping
spec:
  selector:
    matchLabels: {app: shipping}
  template:
    metadata:
      labels: {app: shipping}
    spec:
      containers:
        - name: shipping
          image: bookshop/shipping:1.0
          env:
            - name: KAFKA_SERVERS
              value: {{ .Values.cluster }}-kafka-bootstrap:9093
            - name: KAFKA_SASL_PASSWORD
              valueFrom:
                secretKeyRef: {name: shipping, key: password}
