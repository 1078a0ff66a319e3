// Package store keeps carts.
package store

import (
	"example.com/market/shop"
	"example.com/market/syntax"
)

type Store struct {
	shelves []Shelf
	lock    lock
	name    syntax.Name
}

type Shelf struct {
	store *Store
	name  syntax.Name
}

type Order struct {
	cart  *shop.Cart
	items []shop.Item
	buyer *shop.Customer
	name  syntax.Name
}
