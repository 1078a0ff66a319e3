package events

// Broker sends events to browsers.
type Broker interface{ Send(topic string) error }
