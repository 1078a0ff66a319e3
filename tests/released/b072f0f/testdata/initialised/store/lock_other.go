//go:build !windows

package store

type lock struct{}
