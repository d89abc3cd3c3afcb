// Package checkpoint is the simulation's stored forms: the sealed checkpoint, which restores exactly, and
// the light journey save. Both are lists of versioned sections. This package knows the envelope and its
// integrity; each system of the simulation reads, checks and upgrades its own section.
package checkpoint

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/play/state"
)

// Checkpoint is a simulation at a completed tick. It holds what changes, and only hashes of what was authored.
type Checkpoint struct {
	Content Content
	Play    Play
	Session Session
	// Exact is set by Open when this very build wrote the checkpoint, so that it must restore to the same bits.
	Exact bool
}

// Content identifies what a checkpoint was taken against.
type Content struct {
	World string `json:"world"`
	// Assets covers the world's models. It is empty in a checkpoint of format 1, whose hash meant something else.
	Assets string `json:"assets"`
}

// Play is everything that the inputs so far have brought about. The digest covers exactly this.
type Play struct {
	Tick     state.Tick `json:"tick"`
	Sections []Section  `json:"sections"`
}

// Section is one system's state. A system with nothing to keep has none.
type Section struct {
	Name    string         `json:"name" required:"true" limit:"64"`
	Version int            `json:"version" required:"true" range:"1,1000000"`
	Data    jsontext.Value `json:"data" required:"true"`
}

// NewSection writes a system's state in canonical form.
func NewSection(name string, version int, data any) (Section, error) {
	text, err := json.Marshal(data, json.Deterministic(true))
	if err != nil {
		return Section{}, fmt.Errorf("the %s section cannot be written: %w", name, err)
	}
	return Section{name, version, text}, nil
}

// Decode reads the section's data, and refuses a member that into lacks.
func (s Section) Decode(into any) error {
	return json.Unmarshal(s.Data, into, json.RejectUnknownMembers(true))
}

// Session is how the play is being driven and watched, which has no bearing on what has happened.
type Session struct {
	Paused bool  `json:"paused"`
	Input  Input `json:"input"`
	// Completed is the last tick that the scheduler finished, or nil before its first.
	Completed *state.Tick `json:"completed"`
	// EventCursor is the newest event that the presentation has acknowledged.
	EventCursor uint64 `json:"eventCursor,string"`
}

// Input is the accepted input, and the presses since the last tick that may already have been released.
type Input struct {
	Sequence uint64      `json:"sequence,string"`
	Age      int         `json:"age"`
	Held     state.Input `json:"held"`
	Pressed  state.Input `json:"pressed"`
}

// Hash returns the SHA-256 of some bytes in hexadecimal.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Digest returns the SHA-256 of the play.
func (p *Play) Digest() string {
	hash := sha256.New()
	fmt.Fprintln(hash, p.Tick)
	for _, section := range p.Sections {
		fmt.Fprintln(hash, section.Name, section.Version, len(section.Data))
		hash.Write(section.Data)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// validate checks all that can be checked without the systems.
func (c *Checkpoint) validate() error {
	switch session := &c.Session; {
	case session.Completed != nil && *session.Completed != c.Play.Tick:
		return fmt.Errorf("the scheduler is at tick %s and the play at tick %s", session.Completed, c.Play.Tick)
	case session.Input.Held.Clean() != session.Input.Held || session.Input.Age < 0 || session.Input.Age > state.InputLifetime:
		return errors.New("the input is out of bounds")
	}
	return nil
}
