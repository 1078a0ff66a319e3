// Package shop sells things.
package shop

import "time"

type Cart struct {
	items  []Item
	owner  *Customer
	opened time.Time
}

type Item struct {
	cart  *Cart
	price Price
}

type Customer struct {
	carts []*Cart
}

func (c *Cart) Total() Price {
	var sum Price
	for _, item := range c.items {
		sum += item.price
	}
	return sum
}
