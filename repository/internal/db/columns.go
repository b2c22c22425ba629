package db

import (
	"fmt"
	"reflect"
	"strconv"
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

// Rows returns a SELECT of any number of rows that are given as [Columns.Args], after so many other arguments.
func (cs Columns[Row]) Rows(after int) string {
	casts := cs.join(func(_ int, c column) string {
		if c.isArray() {
			return "string_to_array(" + c.name + ", ',')::" + c.sqlType + " AS " + c.name // a plain cast is not IMMUTABLE, which Citus needs
		}
		return c.name
	})
	arrays := cs.join(func(i int, c column) string {
		if c.isArray() {
			c.sqlType = "text" // unnest cannot take an array of arrays apart by row
		}
		return fmt.Sprintf("unnest($%d::%s[]) AS %s", after+1+i, c.sqlType, c.name)
	})
	return "SELECT " + casts + " FROM (SELECT " + arrays + ") given" // in a FROM, each unnest would fill a temporary table
}

// InsertInto returns the INSERT of [Columns.Rows].
func (cs Columns[Row]) InsertInto(table string, after int) string {
	return "INSERT INTO " + table + " (" + cs.Names() + ") " + cs.Rows(after)
}

// Args returns an array for each column.
func (cs Columns[Row]) Args(rows ...Row) []any {
	args, all := make([]any, len(cs)), reflect.ValueOf(rows)
	for i, c := range cs {
		element, convert := c.field.Type, func(v reflect.Value) reflect.Value { return v }
		if c.isArray() {
			element, convert = reflect.TypeFor[*string](), commaSeparated
		}
		values := reflect.MakeSlice(reflect.SliceOf(element), len(rows), len(rows))
		for n := range rows {
			values.Index(n).Set(convert(all.Index(n).FieldByIndex(c.field.Index)))
		}
		args[i] = values.Interface()
	}
	return args
}

// commaSeparated writes a slice of integers, or of words that have no comma. Nil is NULL.
func commaSeparated(slice reflect.Value) reflect.Value {
	if slice.IsNil() {
		return reflect.ValueOf((*string)(nil))
	}
	text := make([]byte, 0, 32)
	for i := range slice.Len() {
		if v := slice.Index(i); v.CanInt() {
			text = append(strconv.AppendInt(text, v.Int(), 10), ',')
		} else {
			text = append(append(text, v.String()...), ',')
		}
	}
	return reflect.ValueOf(new(strings.TrimSuffix(string(text), ",")))
}
