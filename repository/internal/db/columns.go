package db

import (
	"fmt"
	"reflect"
	"strings"
)

// Columns derives SQL and arguments from a struct that declares a row once. Each field has a tag such as
// `sql:"ply integer"`: the column's name and type, as in the migration. Embedded structs are flattened.
type Columns[Row any] []column

type column struct {
	name, sqlType string
	field         reflect.StructField
}

func (c column) isArray() bool { return strings.HasSuffix(c.sqlType, "[]") }

// ColumnsOf reads a row's declaration.
func ColumnsOf[Row any]() (columns Columns[Row]) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Row]()) {
		if name, sqlType, ok := strings.Cut(field.Tag.Get("sql"), " "); ok {
			columns = append(columns, column{name, sqlType, field})
		}
	}
	return columns
}

func (cs Columns[Row]) join(text func(i int, c column) string) string {
	parts := make([]string, len(cs))
	for i, c := range cs {
		parts[i] = text(i, c)
	}
	return strings.Join(parts, ", ")
}

// Names returns "a, b".
func (cs Columns[Row]) Names() string {
	return cs.join(func(_ int, c column) string { return c.name })
}

// SetFrom returns "a = from.a, b = from.b".
func (cs Columns[Row]) SetFrom(from string) string {
	return cs.join(func(_ int, c column) string { return c.name + " = " + from + "." + c.name })
}

// Select returns "table.a, table.b", for [Columns.Targets]. A NULL in an array is left out, or it would fail the query.
func (cs Columns[Row]) Select(table string) string {
	return cs.join(func(_ int, c column) string {
		if c.isArray() {
			return "array_remove(" + table + "." + c.name + ", NULL)"
		}
		return table + "." + c.name
	})
}

// Targets returns the fields to scan a row into.
func (cs Columns[Row]) Targets(row *Row) []any {
	targets, fields := make([]any, len(cs)), reflect.ValueOf(row).Elem()
	for i, c := range cs {
		targets[i] = fields.FieldByIndex(c.field.Index).Addr().Interface()
	}
	return targets
}

// Params returns "$1, $2", for [Columns.Values] that come after so many other arguments.
func (cs Columns[Row]) Params(after int) string {
	return cs.join(func(i int, _ column) string { return fmt.Sprint("$", after+1+i) })
}

// Insert returns the INSERT of one row's [Columns.Values].
func (cs Columns[Row]) Insert(table string) string {
	return "INSERT INTO " + table + " (" + cs.Names() + ") VALUES (" + cs.Params(0) + ")"
}

// InsertFrom returns the INSERT of a record variable's fields.
func (cs Columns[Row]) InsertFrom(table, record string) string {
	return "INSERT INTO " + table + " (" + cs.Names() + ") VALUES (" + cs.join(func(_ int, c column) string { return record + "." + c.name }) + ")"
}

// Params returns "$1, $2" up to n.
func Params(n int) string { return make(Columns[any], n).Params(0) }

// Values returns an argument for each column.
func (cs Columns[Row]) Values(row Row) []any {
	values, fields := make([]any, len(cs)), reflect.ValueOf(row)
	for i, c := range cs {
		values[i] = fields.FieldByIndex(c.field.Index).Interface()
	}
	return values
}
