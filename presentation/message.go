package presentation

import (
	"errors"
	"fmt"
	"slices"
)

// Format is the version of the messages that this build writes. It reads the earlier one too, whose travelers have no
// size and never sit.
const Format = 2

// Kind says what a message carries.
type Kind string

// The kinds of message.
const (
	// BaselineMessage is a whole scene.
	BaselineMessage Kind = "baseline"
	// DeltaMessage takes a scene from one revision to the next.
	DeltaMessage Kind = "delta"
	// MotionMessage moves the travelers of one revision.
	MotionMessage Kind = "motion"
)

var kinds = []Kind{BaselineMessage, DeltaMessage, MotionMessage}

// Message is one step of a scene's history, made by a [Source] or read from its binary or JSON form.
type Message struct {
	Kind Kind
	// Generation names a history; a newer one retires the older.
	Generation uint64
	// Revision counts structural changes, and Sequence counts changes to the travelers.
	Revision, Sequence uint64

	body body
}

// body is a message's content. A baseline and a delta both list every traveler, so that a lost motion
// never leaves a receiver with the objects of one scene and the travelers of another.
type body struct {
	Environment *environmentChange `json:"environment,omitzero"`
	Objects     []*Object          `json:"objects,omitempty"`
	Meshes      []carriedMesh      `json:"meshes,omitempty"`
	Removed     []string           `json:"removed,omitempty"`
	Actors      []Actor            `json:"actors,omitempty"`
	Poses       []pose             `json:"poses,omitempty"`
}

// pose is the part of a traveler that a motion message can change.
type pose struct {
	ID       string  `json:"id"`
	Position Vec3    `json:"position"`
	Yaw      float64 `json:"yaw"`
	Grounded bool    `json:"grounded,omitzero"`
	Stamp    *Stamp  `json:"stamp,omitzero"`
	Mix      *Mix    `json:"mix,omitzero"`
}

func (a Actor) pose() pose { return pose{a.ID, a.Position, a.Yaw, a.Grounded, a.Stamp, a.Mix} }

func (p pose) on(a Actor) Actor {
	a.ID, a.Position, a.Yaw, a.Grounded, a.Stamp, a.Mix = p.ID, p.Position, p.Yaw, p.Grounded, p.Stamp, p.Mix
	return a
}

func knownFormat(format int) bool { return format >= 1 && format <= Format }

func unknownFormat(format int) error {
	return fmt.Errorf("presentation format %d is unknown; this build reads formats up to %d", format, Format)
}

// check applies every rule that does not depend on the receiver's scene.
func (m *Message) check() error {
	b := &m.body
	switch {
	case !slices.Contains(kinds, m.Kind):
		return fmt.Errorf("%.32q is not a kind of message", m.Kind)
	case m.Kind == BaselineMessage && (b.Environment == nil || len(b.Removed) > 0):
		return errors.New("a baseline has an environment and removes nothing")
	case m.Kind != MotionMessage && len(b.Poses) > 0:
		return errors.New("only a motion message has poses")
	case m.Kind == MotionMessage && (b.Environment != nil || len(b.Objects)+len(b.Meshes)+len(b.Removed)+len(b.Actors) > 0):
		return errors.New("a motion message has only poses")
	}
	actors := b.Actors
	for _, p := range b.Poses {
		actors = append(actors, p.on(Actor{}))
	}
	alone := Patch{Objects: b.Objects, Removed: b.Removed, Actors: &actors}
	if b.Environment != nil {
		if err := b.Environment.check(); err != nil {
			return err
		}
		alone.Environment = b.Environment.over(&Environment{})
	}
	return alone.check()
}
