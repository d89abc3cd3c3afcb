// Package protocol is what a room's clients and its relay say to each other, and the rules that both apply.
//
// A session is one WebSocket: text messages are JSON, and binary ones are motion. Revisions and their
// files travel beside it as plain HTTP requests. No client's message names its sender, so none can
// speak for another.
package protocol

import (
	"crypto/sha256"
	"encoding/hex"
)

// Version is the first element of every URL path, and changes when the two sides no longer agree.
const Version = "v1"

// Role is what a token allows.
type Role string

// A traveler plays and chats. An editor also publishes, and starts the story over.
const (
	Traveler Role = "traveler"
	Editor   Role = "editor"
)

// Request is one message from a client; exactly one field is set. The first is Hello.
type Request struct {
	Hello   *Hello   `json:"hello,omitzero"`
	Intents []Intent `json:"intents,omitempty"`
	Chat    string   `json:"chat,omitzero"`
	// Ping is answered by Pong at once.
	Ping uint64 `json:"ping,omitzero"`
	// Sync is answered by Synced, once the client has been sent all that was stored before it.
	Sync  uint64 `json:"sync,omitzero"`
	Reset bool   `json:"reset,omitzero"`
}

// Hello says who is joining.
type Hello struct {
	Name string `json:"name"`
	// Key is a secret of the client's own, from which its traveler's ID is derived.
	Key string `json:"key"`
}

// Reply is one message from the relay; exactly one field is set.
type Reply struct {
	Welcome *Welcome `json:"welcome,omitzero"`
	State   *State   `json:"state,omitzero"`
	Roster  []Peer   `json:"roster,omitempty"`
	Chat    *Line    `json:"chat,omitzero"`
	Pong    *Pong    `json:"pong,omitzero"`
	Synced  uint64   `json:"synced,omitzero"`
	Refusal *Refusal `json:"refusal,omitzero"`
	// Goodbye is the last message of a session that the relay ends.
	Goodbye *Refusal `json:"goodbye,omitzero"`
}

// Welcome admits a client, and is its baseline.
type Welcome struct {
	You    Peer   `json:"you"`
	State  State  `json:"state"`
	Roster []Peer `json:"roster"`
	Chat   []Line `json:"chat"`
	// ClockMs is the time since the room was made.
	ClockMs float64 `json:"clockMs"`
}

// State is all that the room has stored, as one client sees it.
type State struct {
	Revision Revision `json:"revision"`
	Progress Progress `json:"progress"`
	// Answered is the highest of this client's intents that Progress takes into account, granted or not.
	Answered uint64 `json:"answered,string"`
}

// Revision is one published world. Numbers rise from 1; a room that has no world yet is at 0.
type Revision struct {
	Number   uint64 `json:"number,string"`
	Manifest Blob   `json:"manifest"`
	// Author is the name of the editor who published it.
	Author string `json:"author"`
}

// Peer is someone in the room.
type Peer struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Role Role   `json:"role"`
	// Slot is from 0 to MaxTravelers-1, and picks the traveler's colour.
	Slot int `json:"seat"`
}

// Line is one chat message.
type Line struct {
	From Peer   `json:"from"`
	Text string `json:"text"`
}

// Pong answers a ping with the room's clock.
type Pong struct {
	Ping    uint64  `json:"ping"`
	ClockMs float64 `json:"clockMs"`
}

// Publication proposes the revision after Base.
type Publication struct {
	Base     uint64   `json:"base,string"`
	Author   string   `json:"author"`
	Manifest Manifest `json:"manifest"`
}

// Receipt answers a Publication. Unless something is Missing, Revision is the one that holds its world.
type Receipt struct {
	// Missing lists the hashes to upload before proposing it again.
	Missing  []string `json:"missing,omitempty"`
	Revision Revision `json:"revision"`
	// Unchanged means that the room had this world already, and nothing was stored.
	Unchanged bool `json:"unchanged,omitzero"`
}

const idBytes = 8

// TravelerID returns the public ID that belongs to a secret key.
func TravelerID(key string) string {
	sum := sha256.Sum256([]byte("traveler " + key))
	return hex.EncodeToString(sum[:idBytes])
}
