package storage

import (
	"crypto/subtle"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/room/protocol"
)

const (
	recordFormat = 1
	// maxAnswers is how many travelers' intents are remembered, of those who last made one.
	maxAnswers = 1024
)

// Record is all that is durable about a room but its files. It is replaced whole, by compare-and-set, so
// every change to it is atomic. Its slices are shared: replace them, and never write into them.
type Record struct {
	// Version is the record's sequence in the stream.
	Version uint64 `json:"-"`

	Format int `json:"format"`
	// Created is the zero of the room's clock.
	Created       time.Time         `json:"created"`
	TravelerToken protocol.Token    `json:"travelerToken"`
	EditorToken   protocol.Token    `json:"editorToken"`
	Revision      protocol.Revision `json:"revision"`
	StoredBytes   int64             `json:"storedBytes"`
	Progress      protocol.Progress `json:"progress"`
	Slots         []Slot            `json:"seats"`
	Answers       []Answer          `json:"answers"`
	// Endpoint is that of the last relay to start serving the room.
	Endpoint Endpoint `json:"endpoint,omitzero"`
	// Source is the manifest of the host's world file, as it was when it was last taken in.
	Source protocol.Blob `json:"source,omitzero"`
}

// Endpoint is the part of an invitation that leads to a relay.
type Endpoint struct {
	Address string `json:"address"`
	TLS     bool   `json:"tls"`
	Pin     string `json:"pin"`
}

func newRecord() Record {
	return Record{
		Format: recordFormat, Created: time.Now().UTC(),
		TravelerToken: protocol.NewToken(protocol.Traveler), EditorToken: protocol.NewToken(protocol.Editor),
	}
}

// Slot is one of a room's MaxTravelers numbers, and the session that holds it.
type Slot struct {
	Number   int    `json:"number"`
	Traveler string `json:"traveler"`
	Relay    string `json:"relay"`
	Session  uint64 `json:"session,string"`
}

// Answer is the highest of a traveler's intents that has been settled.
type Answer struct {
	Traveler string `json:"traveler"`
	Intent   uint64 `json:"intent,string"`
}

// ParseRecord reads a record as it is stored.
func ParseRecord(data []byte, version uint64) (Record, error) {
	var header struct {
		Format int `json:"format"`
	}
	if json.Unmarshal(data, &header) == nil && header.Format != recordFormat {
		return Record{}, protocol.Refuse(protocol.Invalid, "the room is stored in format %d, and this build reads format %d", header.Format, recordFormat)
	}
	record := Record{Version: version}
	if json.Unmarshal(data, &record) != nil {
		// The decoder's own error may quote a token.
		return Record{}, fmt.Errorf("version %d of the room's record is damaged", version)
	}
	return record, nil
}

// Role returns what a token allows, if it is one of the room's.
func (r Record) Role(token protocol.Token) (role protocol.Role, invited bool) {
	if subtle.ConstantTimeCompare([]byte(token), []byte(r.EditorToken)) == 1 {
		return protocol.Editor, true
	}
	return protocol.Traveler, subtle.ConstantTimeCompare([]byte(token), []byte(r.TravelerToken)) == 1
}

// SlotOf returns a traveler's slot, if any.
func (r Record) SlotOf(traveler string) (Slot, bool) {
	if i := slices.IndexFunc(r.Slots, func(s Slot) bool { return s.Traveler == traveler }); i >= 0 {
		return r.Slots[i], true
	}
	return Slot{}, false
}

// Release frees some slots, and reports whether there were any.
func (r *Record) Release(unwanted func(Slot) bool) bool {
	before := len(r.Slots)
	r.Slots = slices.DeleteFunc(slices.Clone(r.Slots), unwanted)
	return len(r.Slots) < before
}

// Assign gives a session its traveler's own slot, or else the lowest free one. It fails in a full room.
func (r *Record) Assign(slot Slot) bool {
	if own, assigned := r.SlotOf(slot.Traveler); assigned {
		slot.Number = own.Number
		r.Release(func(s Slot) bool { return s == own })
	}
	for slices.ContainsFunc(r.Slots, func(s Slot) bool { return s.Number == slot.Number }) {
		slot.Number++
	}
	if slot.Number >= protocol.MaxTravelers {
		return false
	}
	r.Slots = append(slices.Clip(r.Slots), slot)
	return true
}

// Answered returns the highest of a traveler's intents that has been settled.
func (r Record) Answered(traveler string) uint64 {
	if i := slices.IndexFunc(r.Answers, func(a Answer) bool { return a.Traveler == traveler }); i >= 0 {
		return r.Answers[i].Intent
	}
	return 0
}

// Answer notes that a traveler's intents up to one have been settled.
func (r *Record) Answer(traveler string, intent uint64) {
	others := slices.DeleteFunc(slices.Clone(r.Answers), func(a Answer) bool { return a.Traveler == traveler })
	r.Answers = append(others[max(len(others)-maxAnswers+1, 0):], Answer{traveler, intent})
}

// State returns the record as one traveler is told it.
func (r Record) State(traveler string) protocol.State {
	return protocol.State{Revision: r.Revision, Progress: r.Progress, Answered: r.Answered(traveler)}
}
