package repository_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/repository"
)

// Every exported method is promised for ever, so a new query must not become one.
func TestStoreHasOnlyTheMethodsOfTheFirstReleaseAndInternal(t *testing.T) {
	assert.Equal(t, 35+1, reflect.TypeFor[*repository.Store]().NumMethod())
}
