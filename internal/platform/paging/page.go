package paging

// Page is part of a list.
type Page[T any] struct {
	Items []T
	More  bool
}

// Cut returns a page of at most limit items. Query for limit+1, so that it can tell whether there are more.
func Cut[T any](items []T, limit int) Page[T] {
	return Page[T]{Items: items[:min(len(items), limit)], More: len(items) > limit}
}
