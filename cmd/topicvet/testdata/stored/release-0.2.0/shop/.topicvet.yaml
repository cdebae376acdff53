version: 1
extends: [policy/company.yaml]
conventions:
  - template: "{domain}.{entity}.{version}"
    applies-to: [declared, written]
clusters:
  prod:
    paths: [prod]
    limits:
      partitions: {min: 3, max: 12}
      replicas: {min: 3, max: 4}
      retention: {min: 1d, max: 30d}
      min.insync.replicas: {min: 2, max: 3}
extractors:
  - {paths: [catalogue], file-name: true, name: "shop.{value}.v1", as: declared}
  - {paths: [events], key: "publishes[*].id", as: write}
  - {paths: ["**/*.lua"], regex: 'listen_to "([^"]+)"', as: read}
  - {paths: ["**/*.lua"], regex: 'join "([^"]+)"', as: group}
  - {call: watch, argument: 2, as: used}
helm:
  - chart: chart
    values: [environments/common.yaml, environments/eu.yaml]
principals:
  till: "User:cashier"
