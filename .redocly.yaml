# Redocly's recommended rules, with warnings as errors. Single exceptions are in .redocly.lint-ignore.yaml.
extends: [recommended-strict]
telemetry: "off"
rules:
  # No licence has been chosen.
  info-license: "off"
  # It refuses null for a nullable allOf, which is how code generators expect OpenAPI 3.0 to say "this or null".
  # api/spec_test.go checks the examples against their schemas.
  no-invalid-schema-examples: "off"
