//go:build audit

package store

import "example.com/clinic/server/events"

type audit struct{ events events.Broker }
