package state

// Intent is a change to shared state that the traveler has already seen happen, and that the room has
// yet to settle. Exactly one of Door, Claim and Flag is set. IDs rise from 1 in each simulation.
type Intent struct {
	ID   uint64
	Door *DoorState
	// Claim is the pickup taken, and Sets the flag that it sets for whoever wins it.
	Claim, Sets string
	Flag        string
}

// DoorState is a door that someone has opened or closed.
type DoorState struct {
	Place  string `json:"place" required:"true"`
	Object string `json:"object" required:"true"`
	Open   bool   `json:"open"`
	// Reversed makes a swinging door turn towards its +Z.
	Reversed bool `json:"reversed"`
}

// Authority is the whole of a room's durable state, as one traveler sees it.
type Authority struct {
	Doors []DoorState
	Flags []string
	// Mine lists the pickups that this traveler has won, in order, and Taken those that others have.
	Mine, Taken []string
	// Answered is the highest Intent that the state above takes into account, granted or not.
	Answered uint64
}
