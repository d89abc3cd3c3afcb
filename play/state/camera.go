package state

// Camera is what scripts ask of the player's view. The zero value leaves it to the place.
type Camera struct {
	// Kind is a world.ShotKind, and FOV is in degrees, or 0 for the kind's own.
	Kind            string
	FOV, Zoom, Ease float64
	// Turn counts the times that a script has set a yaw or a pitch, which each take effect once on a camera that follows.
	Turn             int
	Yaw, Pitch       float64
	HasYaw, HasPitch bool
	// Eye is where a camera that does not follow stands. It looks at the traveler, or else by its yaw and pitch.
	Eye             [3]float64
	WatchesTraveler bool
	// Shake is how many degrees the view trembles by.
	Shake float64
}
