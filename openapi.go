// Package sternhalma holds the contract of the Sternhalma API.
//
// The server is in cmd/sternhalma, the rules in engine, and a Go client in api/client.
package sternhalma

import _ "embed" // for go:embed

//go:embed openapi.yaml
var spec string

// OpenAPI returns the API's OpenAPI 3.0 document, as YAML.
func OpenAPI() string { return spec }
