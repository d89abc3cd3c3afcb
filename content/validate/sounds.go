package validate

import (
	"iter"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// checkSounds reports each sound that does not load, among some references.
func (c assetChecker) checkSounds(refs iter.Seq[world.Ref]) (problems diag.Problems) {
	for ref := range refs {
		if ref.Kind() != world.SoundRef || ref.Name() == "" {
			continue
		}
		if err := c.assets.CheckSound(ref.Name()); err != nil {
			problems.Addf(ref.Path(), "cannot load the sound %v", err)
		}
	}
	return problems
}

// checkPlaceSounds reports each sound of a place's objects at the first that has it.
func (c assetChecker) checkPlaceSounds(place *world.Place) diag.Problems {
	problems := c.checkSounds(place.Refs())
	for _, path := range place.Objects.Named(world.SoundRef) {
		for o := range place.Objects.Naming(world.SoundRef, path) {
			problems = append(problems, c.checkSounds(o.Refs()).Under(pathOf(o))...)
			break
		}
	}
	return problems
}
