package: oapi
output: oapi.gen.go
generate:
  models: true
  gin-server: true
  strict-server: true
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
