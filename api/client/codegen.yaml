package: client
output: client.gen.go
generate:
  models: true
  client: true
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  skip-prune: true # no route uses the webhook's schemas
  overlay:
    path: overlay.yaml
