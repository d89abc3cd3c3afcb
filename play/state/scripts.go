package state

import "github.com/go-json-experiment/json/jsontext"

// Scripts is what can be seen of a play's scripts.
type Scripts struct {
	// Shared is api.shared, as JSON. It is empty while that is.
	Shared jsontext.Value
	// Parked is in order of tick, place and ID.
	Parked []Parked
	// Costs is in order of file. It is measured, so no two runs agree on the times.
	Costs []ScriptCost
	// Preload lists the models that scripts have asked for.
	Preload []string
}

// Parked is an object whose script has failed, and no longer runs.
type Parked struct {
	Tick    Tick   `json:"tick"`
	Object  string `json:"object"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Place   string `json:"place"`
}

// ScriptCost is what all the objects with one script took in an average tick of the last second.
type ScriptCost struct {
	File    string
	Objects int
	Steps   float64
	Ms      float64
}

// Log is a line for the console.
type Log struct {
	Tick          Tick
	Place, Object string
	// File is the object's script, or for a fault the file that Line is in.
	File  string
	Line  int
	Text  string
	Fault bool
}

// Ending is how a game ended.
type Ending struct {
	Won     bool   `json:"won"`
	Message string `json:"message"`
}

// Storage is what scripts keep from one play of a world to the next: JSON, by key. In a list of changes, an
// empty value removes its key.
type Storage map[string]jsontext.Value
