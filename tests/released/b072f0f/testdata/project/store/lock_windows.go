package store

type lock struct{ db *DB }
