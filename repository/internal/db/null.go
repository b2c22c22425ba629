package db

// OrNull stores a zero value as NULL: an id, time or word that does not apply.
func OrNull[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

// OrZero reads NULL as the zero value.
func OrZero[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}
