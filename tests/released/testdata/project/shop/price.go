package shop

type Price int

type discount interface {
	apply(Price) Price
}

type Coupon struct {
	off Price
}

func (c Coupon) apply(full Price) Price { return full - c.off }

type Receipt struct {
	cart  *Cart
	taken discount
}
