package presentation

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/atelier/atelier/internal/persistent"
)

// Scene is everything there is to draw. It is immutable and always valid, and a nil Scene is empty.
// What its methods return is shared: read it, and never change it.
type Scene struct {
	environment *Environment
	records     persistent.Map[key, record]
	size        int
	actors      []Actor
	// nextRank is the rank of the next object to be added.
	nextRank uint64
	// used counts what the objects take of the limits; recipeUses counts the objects that name each recipe.
	used       Limits
	recipeUses map[string]int
	// meshes is keyed by hash, and builtBytes is their size.
	meshes     persistent.Map[key, heldMesh]
	builtBytes int

	sortOnce sync.Once
	sorted   []*Object
}

// record is an object with its place in the order.
type record struct {
	object *Object
	rank   uint64
}

// key is an object's ID behind its hash, which settles nearly every comparison.
type key struct {
	hash uint64
	id   string
}

var keySeed = maphash.MakeSeed()

func keyOf(id string) key { return key{maphash.String(keySeed, id), id} }

func (k key) Compare(other key) int {
	if k.hash != other.hash {
		return cmp.Compare(k.hash, other.hash)
	}
	return cmp.Compare(k.id, other.id)
}

func byRank(a, b record) int { return cmp.Compare(a.rank, b.rank) }

var emptyScene = &Scene{environment: &Environment{}}

// NewScene checks and copies a whole scene.
func NewScene(environment Environment, objects []*Object, actors []Actor) (*Scene, error) {
	return emptyScene.Apply(Patch{Environment: &environment, Objects: objects, Actors: &actors})
}

func (s *Scene) orEmpty() *Scene {
	if s == nil {
		return emptyScene
	}
	return s
}

// Environment returns the limits, sky, terrain and catalog. From one scene to the next, the environment,
// its terrain, foliage, rows and recipes each keep their identity for as long as they are unchanged.
func (s *Scene) Environment() *Environment { return s.orEmpty().environment }

// Object returns the object with an ID, or nil.
func (s *Scene) Object(id string) *Object {
	return s.orEmpty().records.Get(keyOf(id)).object
}

// Len returns the number of objects.
func (s *Scene) Len() int { return s.orEmpty().size }

// Objects returns every object, in the order they were added. The first call sorts them;
// [Diff] is the cheap way to keep up with a changing scene.
func (s *Scene) Objects() []*Object {
	s = s.orEmpty()
	s.sortOnce.Do(func() {
		records := make([]record, 0, s.size)
		for _, r := range s.records.Ascend(key{}) {
			records = append(records, r)
		}
		s.sorted = inOrder(records)
	})
	return s.sorted
}

func inOrder(records []record) []*Object {
	if len(records) == 0 {
		return nil
	}
	slices.SortFunc(records, byRank)
	objects := make([]*Object, len(records))
	for i, r := range records {
		objects[i] = r.object
	}
	return objects
}

// Actors returns the travelers.
func (s *Scene) Actors() []Actor { return s.orEmpty().actors }

// Usage returns how much of its limits the scene takes, travelers included.
func (s *Scene) Usage() Limits { return s.usage(0) }

func (s *Scene) usage(matricesPerActor int) Limits {
	usage := s.orEmpty().used
	for _, actor := range s.Actors() {
		cost := actor.Cost(matricesPerActor)
		usage.Instances, usage.SkinMatrices = usage.Instances+cost.Instances, usage.SkinMatrices+cost.SkinMatrices
	}
	return usage
}

// Diff returns the patch that gives one scene the content of another. When one was made from the other,
// it costs what changed. Objects come in the second scene's order.
func Diff(from, to *Scene) Patch {
	patch, _ := diff(from.orEmpty(), to.orEmpty())
	return patch
}

// diff also reports whether applying the patch is certain to give to's order of objects.
func diff(from, to *Scene) (patch Patch, ranksAgree bool) {
	if from.environment != to.environment && adoptEnvironment(from.environment, to.environment) != from.environment {
		patch.Environment = to.environment
	}
	if !slices.EqualFunc(from.actors, to.actors, sameActor) {
		patch.Actors = new(to.actors)
	}
	var changed []record
	ranksAgree = true
	from.records.Diff(to.records, func(old, now record) {
		switch {
		case now.object == nil:
			patch.Removed = append(patch.Removed, old.object.ID)
		case old.object == nil:
			changed = append(changed, now)
			ranksAgree = ranksAgree && now.rank >= from.nextRank
		default:
			if !sameObject(old.object, now.object) {
				changed = append(changed, now)
			}
			ranksAgree = ranksAgree && now.rank == old.rank
		}
	})
	slices.Sort(patch.Removed)
	patch.Objects = inOrder(changed)
	return patch, ranksAgree
}

// keepsOrder reports whether to lists the objects it shares with from in the same order, ahead of its new ones.
func keepsOrder(from, to *Scene) bool {
	next := to.Objects()
	for _, old := range from.Objects() {
		if to.Object(old.ID) == nil {
			continue
		}
		if next[0].ID != old.ID {
			return false
		}
		next = next[1:]
	}
	return true
}
