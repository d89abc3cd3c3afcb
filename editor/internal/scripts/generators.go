package scripts

import (
	"math/rand/v2"
	"os"
	"slices"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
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

func (m *manager) addGenerator(generator assets.Script) {
	o := world.NewObject(generator.Name)
	o.Name, o.Generator = session.Capitalize(generator.Name), NewGenerator(generator.Path())
	objects.Place(m.session, "Add "+generator.Name, &arrangement.Arrangement{Objects: world.NewObjects(o)})
}

// NewGenerator returns a use of a script, with a seed of its own.
func NewGenerator(path string) *world.Generator {
	// The variety takes effect once the object is scattered, or made into a prefab.
	const seeds, variety = 1000, 4
	return &world.Generator{File: world.AssetPath(path), Seed: rand.IntN(seeds), Variety: variety}
}

// Generators lists the world's own generators and the ready-made ones.
func Generators(s *session.Session) []string {
	paths := slices.DeleteFunc(Known(s), func(path string) bool {
		return !scripting.Compile(s.State().Library.Script(path)).Has(api.Generate)
	})
	for _, generator := range assets.Generators() {
		if !slices.Contains(paths, generator.Path()) {
			paths = append(paths, generator.Path())
		}
	}
	return paths
}

// provideGenerators copies into the world's folder the ready-made generators that an edit has begun to use, whether it
// added, placed or pasted them.
func (m *manager) provideGenerators(scripts []string) {
	fresh := slices.DeleteFunc(slices.Clone(scripts), func(path string) bool { return slices.Contains(m.used, path) })
	m.used = scripts
	for _, script := range assets.GeneratorsFor(fresh) {
		if _, err := os.Lstat(m.folder.path(script.Path())); err != nil {
			m.provide(script.Path(), script.Text())
		}
	}
}
