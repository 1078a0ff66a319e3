package billing_test

import "example.com/clinic/store"

var _ store.DB
