package store

type lock struct {
	holder *Store
}
