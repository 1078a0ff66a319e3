// Package model has the records.
package model

import "database/sql"

// Patient is a person in care.
type Patient struct {
	Name   sql.NullString
	Visits Page[*Visit]
}

// Visit is one appointment.
type Visit struct{ Patient *Patient }

type Page[T any] struct{ Items []T }
