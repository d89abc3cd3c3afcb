package presentation

import (
	"errors"
	"fmt"
	"slices"
)

// Outcome is what a receiver did with a message.
type Outcome string

// The outcomes.
const (
	Applied Outcome = "applied"
	// Ignored is the answer to a message older than what the receiver holds.
	Ignored Outcome = "ignored"
	// BaselineRequired says that history is missing, and that only a baseline will be applied next.
	BaselineRequired Outcome = "baseline-required"
)

// Receipt is a receiver's answer, with the generation and revision of the scene it now holds.
type Receipt struct {
	Outcome              Outcome
	Generation, Revision uint64
}

// Receiver rebuilds a source's scenes. It always holds a scene that the source once published, and keeps
// it through gaps and bad messages. The zero Receiver is ready. It is not safe for concurrent use.
type Receiver struct {
	scene *Scene

	generation, revision, sequence uint64
	// floor is the oldest generation that may still be accepted.
	floor  uint64
	parked bool

	matricesPerActor int
	describe         func(Mesh) (MeshFacts, bool)
}

// Scene returns the last accepted scene, or nil before the first baseline.
func (r *Receiver) Scene() *Scene { return r.scene }

// ReserveActors charges each traveler without a Figure of its own that many skin matrices from now on.
// It refuses a reservation that the current scene has no room for.
func (r *Receiver) ReserveActors(matrices int) error {
	if matrices < 0 || matrices > MaxPalette {
		return fmt.Errorf("a traveler takes 0 to %d skin matrices, not %d", MaxPalette, matrices)
	}
	if err := r.scene.checkBudget(matrices); err != nil {
		return err
	}
	r.matricesPerActor = matrices
	return nil
}

// Receive applies all of a message or none of it. An error means that the message is malformed, or is a
// baseline that cannot be admitted; the receiver is then as it was.
func (r *Receiver) Receive(message *Message) (Receipt, error) {
	outcome, err := Ignored, message.check()
	if err == nil {
		outcome, err = r.receive(message)
	}
	if outcome == BaselineRequired {
		r.parked, r.floor = true, max(r.floor, message.Generation)
	}
	return Receipt{outcome, r.generation, r.revision}, err
}

func (r *Receiver) receive(m *Message) (Outcome, error) {
	current := r.scene != nil && m.Generation == r.generation
	switch {
	case m.Generation < r.floor, current && r.holdsNewer(m):
		return Ignored, nil
	case m.Kind == BaselineMessage:
		if err := r.accept(m, &Scene{environment: r.scene.Environment()}); err != nil {
			return Ignored, err
		}
		return Applied, nil
	case !current || r.parked || !r.isNext(m):
		return BaselineRequired, nil
	}
	switch err := r.accept(m, r.scene); {
	case errors.Is(err, errConflict):
		return BaselineRequired, nil
	case err != nil:
		return Ignored, err
	}
	return Applied, nil
}

// holdsNewer reports whether a message of the accepted generation has nothing to add.
func (r *Receiver) holdsNewer(m *Message) bool {
	switch m.Kind {
	case BaselineMessage:
		return m.Revision < r.revision || m.Sequence < r.sequence || m.Revision == r.revision && !r.parked
	case DeltaMessage:
		return m.Revision <= r.revision
	default:
		return m.Revision < r.revision || m.Revision == r.revision && m.Sequence <= r.sequence
	}
}

func (r *Receiver) isNext(m *Message) bool {
	if m.Kind == MotionMessage {
		return m.Revision == r.revision
	}
	return m.Revision-1 == r.revision && m.Sequence >= r.sequence
}

// accept applies a message to base, and keeps the result if it is admissible.
func (r *Receiver) accept(m *Message, base *Scene) error {
	patch, err := m.patch(base)
	if err != nil {
		return err
	}
	next, err := base.applyChecked(patch)
	if err != nil {
		return err
	}
	if err := errors.Join(next.checkBudget(r.matricesPerActor), r.checkPalettes(patch.Objects)); err != nil {
		return err
	}
	r.scene, r.parked = next, false
	r.floor, r.generation, r.revision, r.sequence = m.Generation, m.Generation, m.Revision, m.Sequence
	return nil
}

// patch returns the change that a well-formed message makes to base.
func (m *Message) patch(base *Scene) (Patch, error) {
	b := &m.body
	if m.Kind == MotionMessage {
		actors := slices.Clone(base.actors)
		for _, p := range b.Poses {
			i := actorIndex(actors, p.ID)
			if i < 0 {
				return Patch{}, conflictf("there is no traveler %q to move", p.ID)
			}
			actors[i] = p.on(actors[i])
		}
		return Patch{Actors: &actors}, nil
	}
	objects, err := b.resolved(base)
	patch := Patch{Objects: objects, Removed: b.Removed, Actors: &b.Actors}
	if err != nil || b.Environment == nil {
		return patch, err
	}
	before := base.environment
	if m.Kind == BaselineMessage {
		before = &Environment{}
	}
	for _, id := range b.Environment.RemovedRecipes {
		if before.Recipes[id] == nil {
			return Patch{}, conflictf("there is no recipe %.64q to remove", id)
		}
	}
	patch.Environment = b.Environment.over(before)
	if count := len(patch.Environment.Recipes); count > maxRecipes {
		return Patch{}, conflictf("%d recipes are over the limit of %d", count, maxRecipes)
	}
	return patch, nil
}
