package presentation

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/persistent"
)

// Patch is a change to a scene.
type Patch struct {
	// Environment is nil when it is unchanged.
	Environment *Environment
	// Objects replace those with the same ID, which keep their place in the order; the others go last.
	Objects []*Object
	Removed []string
	// Actors is the whole new list, or nil when it is unchanged.
	Actors *[]Actor
}

// Empty reports whether the patch names no change.
func (p Patch) Empty() bool {
	return p.Environment == nil && len(p.Objects) == 0 && len(p.Removed) == 0 && p.Actors == nil
}

// errConflict marks a well-formed change that this scene cannot take. To a receiver it means missing history.
var errConflict = errors.New("the change does not fit the scene")

func conflictf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errConflict, fmt.Sprintf(format, args...))
}

// Apply checks and copies a patch, and returns the scene with all of it applied.
// It returns the scene itself when the patch changes nothing.
func (s *Scene) Apply(patch Patch) (*Scene, error) {
	if err := patch.check(); err != nil {
		return nil, err
	}
	return s.applyChecked(patch)
}

func (s *Scene) applyChecked(patch Patch) (*Scene, error) {
	old := s.orEmpty()
	next := &Scene{
		environment: old.environment, actors: old.actors,
		size: old.size, nextRank: old.nextRank, used: old.used, recipeUses: map[string]int{},
		meshes: old.meshes, builtBytes: old.builtBytes,
	}
	maps.Copy(next.recipeUses, old.recipeUses)
	changed, err := next.takeObjects(old, patch)
	if err != nil {
		return nil, err
	}
	if patch.Environment != nil {
		next.environment = adoptEnvironment(old.environment, patch.Environment)
		changed = changed || next.environment != old.environment
	}
	if patch.Actors != nil && !slices.EqualFunc(old.actors, *patch.Actors, sameActor) {
		next.actors, changed = copyActors(*patch.Actors), true
	}
	if !changed {
		return s, nil
	}
	if err := next.checkWhole(); err != nil {
		return nil, err
	}
	return next, nil
}

// takeObjects gives a scene under construction the objects of old, patched.
func (s *Scene) takeObjects(old *Scene, patch Patch) (changed bool, err error) {
	removed, entries := make([]key, 0, len(patch.Removed)), make([]persistent.Entry[key, record], 0, len(patch.Objects))
	for _, id := range patch.Removed {
		gone := old.Object(id)
		if gone == nil {
			return false, conflictf("there is no object %q to remove", id)
		}
		s.count(gone, -1)
		removed = append(removed, keyOf(id))
		changed = true
	}
	for _, object := range patch.Objects {
		if namesBuilt(object) && object.Mesh.Built.Mesh() == nil {
			return false, conflictf("object %q has only the hash of its mesh", object.ID)
		}
		at := keyOf(object.ID)
		slot := old.records.Get(at)
		switch {
		case slot.object == nil:
			slot.rank = s.nextRank
			s.nextRank++
		case sameObject(slot.object, object):
			continue
		default:
			s.count(slot.object, -1)
		}
		slot.object = copyObject(object)
		s.count(object, 1)
		entries = append(entries, persistent.Entry[key, record]{Key: at, Value: slot})
		changed = true
	}
	s.records = old.records.WithoutAll(removed).WithAll(entries)
	return changed, nil
}

func (s *Scene) count(object *Object, sign int) {
	cost := object.Cost()
	s.size += sign
	s.used.Instances += sign * cost.Instances
	s.used.Lights += sign * cost.Lights
	s.used.SkinMatrices += sign * cost.SkinMatrices
	if namesBuilt(object) {
		s.countMesh(object.Mesh.Built, sign)
	}
	if recipe := object.Material.Recipe; recipe != "" {
		if s.recipeUses[recipe] += sign; s.recipeUses[recipe] == 0 {
			delete(s.recipeUses, recipe)
		}
	}
}

// checkWhole applies the rules that span records.
func (s *Scene) checkWhole() error {
	for recipe := range s.recipeUses {
		if s.environment.Recipes[recipe] == nil {
			return conflictf("an object uses the recipe %q, which the catalog lacks", recipe)
		}
	}
	return s.checkBudget(0)
}

func (s *Scene) checkBudget(matricesPerActor int) error {
	usage, limits := s.usage(matricesPerActor), s.Environment().Limits
	switch {
	case usage.Instances > limits.Instances:
		return conflictf("%d instances are over the limit of %d", usage.Instances, limits.Instances)
	case s.orEmpty().builtBytes > MaxBuiltBytes:
		return conflictf("%d bytes of built meshes are over the limit of %d", s.builtBytes, MaxBuiltBytes)
	case usage.Lights > limits.Lights:
		return conflictf("%d lights are over the limit of %d", usage.Lights, limits.Lights)
	case usage.SkinMatrices > limits.SkinMatrices:
		return conflictf("%d skin matrices are over the limit of %d", usage.SkinMatrices, limits.SkinMatrices)
	}
	return nil
}
