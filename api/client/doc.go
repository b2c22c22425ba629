// Package client calls a Sternhalma server. It is generated from openapi.yaml, which documents each operation.
//
// Make a [ClientWithResponses] with [NewClientWithResponses], and give it a token through [WithRequestEditorFn].
// Each reply has a field for each status that the operation can answer with, such as JSON201.
//
// The interfaces and structs grow with the API. So embed an interface to implement it, and do not compare structs with ==.
package client

//go:generate go tool oapi-codegen -config codegen.yaml ../../openapi.yaml
