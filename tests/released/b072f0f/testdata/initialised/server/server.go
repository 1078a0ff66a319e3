// Package server answers requests.
package server

import (
	"example.com/clinic/core/visits"
	"example.com/clinic/store"
)

// Server routes requests.
type Server struct {
	Visits *visits.Service
	db     *store.DB
}

// Option sets up a server.
type Option func(*Server)

func (s *Server) Apply(Option) {}
