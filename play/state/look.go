package state

// Look is the look that a script has given a place.
type Look struct {
	// Recipe is empty for none at all.
	Recipe string `json:"recipe"`
	// Values is sorted by name. A number fills all three.
	Values []LookValue `json:"values,omitempty"`
}

// LookValue is the value of one of a look's parameters.
type LookValue struct {
	Name string     `json:"name"`
	XYZ  [3]float64 `json:"xyz"`
}
