version: "2"
run:
  build-tags: [conformance, browser]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      # The prose is British; Go's and Kafka's identifiers are not.
      mode: restricted
    staticcheck:
      checks: [all]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
