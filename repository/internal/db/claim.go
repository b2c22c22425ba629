package db

import (
	"cmp"
	"strings"
)

// Claim says how to lease the rows of a table that are due. Its texts are SQL, without parameters unless they say so.
type Claim struct {
	Table string
	// ShardKey is the column that the table is sharded by. With id, it identifies a row.
	ShardKey   string
	Due, Order string
	// Set must make a row no longer due. It may use $1, the lease in seconds.
	Set       string
	Returning string
	// Among, if set, narrows the due rows to choose from. Each ? in it stands for the next of Args, and needs a cast.
	Among string
	Args  []string
}

// Update returns the statement that leases the rows which meet a condition.
func (c Claim) Update(condition string) string {
	return `UPDATE ` + c.Table + ` SET ` + c.Set + ` WHERE ` + condition + ` RETURNING ` + c.Returning
}

// Candidates returns the condition on the rows to choose from, with each of Args written as arg says.
func (c Claim) Candidates(arg func(i int) string) string {
	among := cmp.Or(c.Among, "true")
	for i := range c.Args {
		among = strings.Replace(among, "?", arg(i), 1)
	}
	return c.Due + ` AND ` + among
}

// WithArgs returns a statement's own arguments, followed by Args.
func (c Claim) WithArgs(first ...any) []any {
	for _, arg := range c.Args {
		first = append(first, arg)
	}
	return first
}

// Quote returns a text as an SQL literal, for the names of the program's own that a [Claim] holds.
func Quote(text string) string {
	return `E'` + strings.NewReplacer(`'`, `''`, `\`, `\\`).Replace(text) + `'`
}
