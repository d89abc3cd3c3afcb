package world

// Objects is the ordered, immutable collection of a place's objects.
type Objects struct{}
