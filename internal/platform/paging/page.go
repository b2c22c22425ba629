package paging

// Page is part of a list.
type Page[T any] struct {
	Items []T
	More  bool
}

// Cut cuts a page from items that were read with a limit of one more.
func Cut[T any](items []T, limit int) Page[T] {
	return Page[T]{Items: items[:min(len(items), limit)], More: len(items) > limit}
}
