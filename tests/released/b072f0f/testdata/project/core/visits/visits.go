// Package visits books visits.
package visits

import (
	"example.com/clinic/model"
	"example.com/clinic/server/events"
)

// Service books visits.
type Service struct {
	Events events.Broker
	Open   []*model.Visit
}

func (s *Service) Book(p *model.Patient) (*model.Visit, error) { return nil, nil }
