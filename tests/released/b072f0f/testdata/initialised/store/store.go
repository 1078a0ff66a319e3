// Package store keeps the records.
package store

import (
	"example.com/clinic/model"
	"example.com/postgres"
)

type DB struct {
	Conn *postgres.Conn
	lock lock
}

func (*DB) Patient() *model.Patient { return nil }
