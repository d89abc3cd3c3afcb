package presentation

import "slices"

// Source turns successive scenes into messages. It retains the latest scene and no history.
// It is not safe for concurrent use.
type Source struct {
	generation, revision, sequence uint64

	scene *Scene
}

// NewSource starts a history. A source that replaces another takes a higher generation.
func NewSource(generation uint64) *Source { return &Source{generation: generation} }

// Scene returns the scene last published.
func (s *Source) Scene() *Scene { return s.scene }

// Publish makes scene the current one, and returns the smallest message that says so: nil when nothing
// changed, a motion when only travelers moved, a baseline at first or when the objects changed order,
// and otherwise a delta.
func (s *Source) Publish(scene *Scene) *Message {
	first := s.scene == nil
	old, next := s.scene.orEmpty(), scene.orEmpty()
	s.scene = next
	patch, ranksAgree := diff(old, next)
	if patch.Actors != nil {
		s.sequence++
	}
	switch {
	case first || !ranksAgree && !keepsOrder(old, next):
		s.revision++
		return s.Baseline()
	case patch.Empty():
		return nil
	case patch.Environment == nil && len(patch.Objects)+len(patch.Removed) == 0 && sameButForPoses(old.actors, next.actors):
		return s.motion()
	}
	s.revision++
	content := body{Objects: patch.Objects, Meshes: meshesFor(patch.Objects, old), Removed: patch.Removed, Actors: next.actors}
	if patch.Environment != nil {
		content.Environment = environmentChangeBetween(old.environment, next.environment)
	}
	return s.message(DeltaMessage, content)
}

// Patch publishes a part of the scene. A refused patch changes nothing, and neither it nor one that
// makes no difference uses up a revision.
func (s *Source) Patch(patch Patch) (*Message, error) {
	next, err := s.scene.Apply(patch)
	if err != nil {
		return nil, err
	}
	return s.Publish(next), nil
}

// Baseline returns the whole current scene, for a receiver that asked for it.
func (s *Source) Baseline() *Message {
	return s.message(BaselineMessage, body{
		Environment: environmentChangeBetween(&Environment{}, s.scene.Environment()),
		Objects:     s.scene.Objects(),
		Meshes:      meshesFor(s.scene.Objects(), emptyScene),
		Actors:      s.scene.Actors(),
	})
}

// motion restates the travelers' poses. A receiver that is up to date ignores a repeat of it.
func (s *Source) motion() *Message {
	var content body
	for _, actor := range s.scene.Actors() {
		content.Poses = append(content.Poses, actor.pose())
	}
	return s.message(MotionMessage, content)
}

func (s *Source) message(kind Kind, content body) *Message {
	return &Message{Kind: kind, Generation: s.generation, Revision: s.revision, Sequence: s.sequence, body: content}
}

// sameButForPoses reports whether two lists of travelers differ at most in their poses.
func sameButForPoses(old, next []Actor) bool {
	return slices.EqualFunc(old, next, func(a, b Actor) bool {
		return a.ID == b.ID && b.pose().on(a) == b
	})
}
