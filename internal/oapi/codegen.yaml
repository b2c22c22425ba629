package: oapi
output: oapi.gen.go
generate:
  models: true
  gin-server: true
  strict-server: true
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  skip-prune: true # no route uses the webhook's schemas
  type-mapping:
    string:
      formats:
        date-time: {type: Time}
