package state

// NPC is what the viewport shows of a character's mind.
type NPC struct {
	ID       string
	Position [3]float64
	// Yaw is in degrees, and Awareness is that of its target, from 0 to 1.
	Yaw, Awareness float64
	Paths          []Path
}

// Path is a way over the navigation mesh. A blocked one ends as near to its goal as it can.
type Path struct {
	Points  [][3]float64
	Goal    [3]float64
	Blocked bool
}

// Survey is a part of a place's navigation mesh, and the paths of the patrols on it.
type Survey struct {
	Edges   []Edge
	Patrols []NPC
}

// Edge is a side of one of the mesh's polygons. A wall has no floor beyond it.
type Edge struct {
	From, To [3]float64
	Wall     bool
}

// Goal is where an NPC has found no path to.
type Goal struct {
	Position [3]float64 `json:"position"`
}
