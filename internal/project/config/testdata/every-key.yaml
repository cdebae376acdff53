version: 1
extends: [policy/company.yaml]
kafka-version: "4.1"
exclude: [testdata/]
conventions:
  - preset: five-field
    paths: [shop]
  - template: "{domain}.{entity}.{event}[.{version}]"
    applies-to: [declared, written]
    segments:
      domain: {one-of: [retail, payments], description: The part of the business.}
      version: {pattern: 'v[0-9]+'}
helm:
  - {chart: charts/shop, values: [envs/common.yaml, envs/prod.yaml]}
extractors:
  - {paths: ["catalogue/*.yaml"], file-name: true, as: declared}
  - {paths: ["**/service.yaml"], key: "events.publishes[*].id", name: "shop.{value}.v1", as: write}
  - {paths: ["**/*.rb"], regex: 'listen_to "([^"]+)"', as: read}
  - {call: Emit, argument: 2, as: write}
volatile-words: [team-blue]
limits:
  partitions: {max: 100}
  replicas: {min: 2}
  retention: {min: 1h, max: 90d}
  min.insync.replicas: {min: 1}
clusters:
  prod:
    paths: [prod]
    limits: {replicas: {min: 3}}
    max-length: 100
    bootstrap-server: kafka.example:9092
    command-config: prod/client.properties
streams:
  - {application-id: basket-totals, paths: [basket]}
principals:
  basket: "User:basket"
replication-policies:
  com.example.SuffixPolicy: "{topic}.from-{source}"
require-copy: ["prod:backup"]
rules:
  uppercase: error
  metric-risk: "off"
ignore:
  - {rule: uppercase, name: VENDOR.FEED, reason: the vendor chose it}
