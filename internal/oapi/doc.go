// Package oapi is the server's side of openapi.yaml: its types, and the Gin routes that call package api's handlers.
package oapi

//go:generate go tool oapi-codegen -config codegen.yaml ../../openapi.yaml
