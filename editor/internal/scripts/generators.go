package scripts

import (
	"math/rand/v2"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
)

var generatorIcons = map[string]string{"tree": "foliage", "bush": "foliage", "rock": "terrain", "fence": "wall", "house": "home", "custom": "script"}

func (m *manager) registerGenerators() {
	for _, generator := range assets.Generators() {
		m.session.Register(session.Command{
			ID: "add.generated." + generator.Name, Title: session.Capitalize(generator.Name), Menu: session.AddMenu + "/Generated", Group: "more",
			Icon: theme.Icon(generatorIcons[generator.Name]), Run: func() { m.addGenerator(generator) },
		})
	}
}

// addGenerator copies a ready-made generator into the world's folder, unless it is there, and places an object with it.
func (m *manager) addGenerator(generator assets.Script) {
	for _, script := range []assets.Script{assets.GeneratorLibrary, generator} {
		if !m.provide(script.Path(), script.Text()) {
			return
		}
	}
	// The variety takes effect once the object is scattered, or made into a prefab.
	const seeds, variety = 1000, 4
	o := world.NewObject(generator.Name)
	o.Name, o.Generator = session.Capitalize(generator.Name), &world.Generator{File: world.AssetPath(generator.Path()), Seed: rand.IntN(seeds), Variety: variety}
	objects.Place(m.session, "Add "+generator.Name, &arrangement.Arrangement{Objects: world.NewObjects(o)})
}
