version: 1
kafka-version: "4.1"
exclude: [testdata/]
conventions:
  - preset: five-field
    paths: [shop]
  - template: "{domain}.{entity}.{event}[.{version}]"
    paths: [prod, legacy]
    segments:
      domain: {one-of: [retail, payments], description: The part of the business.}
      version: {pattern: 'v[0-9]+'}
volatile-words: [team-blue]
clusters:
  prod:
    paths: [prod]
    max-length: 40
    bootstrap-server: kafka.example:9092
    command-config: prod/client.properties
streams:
  - {application-id: basket-totals, paths: [basket]}
replication-policies:
  com.example.SuffixPolicy: "{topic}.from-{source}"
require-copy: ["prod:backup"]
rules:
  uppercase: error
  metric-risk: "off"
ignore:
  - {rule: convention, name: Vendor.feed, paths: [legacy], reason: the vendor chose it}
