package layouts

import (
	"cmp"
	_ "embed"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/models"
	"github.com/atelier/atelier/editor/internal/scripts"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/arrangement"
	"github.com/atelier/atelier/world/edit"
)

//go:embed fence.arrangement.json
var fenceText []byte

// scenery names the shipped arrangements that are offered to be copied.
var scenery = []string{"pine", "oak", "fence", "lamp-post", "bench"}

// Original is what a scatter or a spline makes copies of: a prefab, a model or what a generator builds.
type Original struct {
	Prefab    string
	Model     world.AssetPath
	Generator *world.Generator
	// Create adds the prefab to the world, if it is not there yet.
	Create []edit.Op

	title string
	// width is how much ground a copy takes, in metres.
	width float64
}

func ofPrefab(id string, prefab *world.Prefab) Original {
	var roots []string
	for o := range prefab.Objects.Children("") {
		roots = append(roots, o.ID)
	}
	low, high := prefab.AsPlace(id).Bounds(roots...)
	return Original{Prefab: id, title: session.Capitalize(id), width: max(high[0]-low[0], high[2]-low[2])}
}

// ofScenery returns the world's prefab with the ID of a shipped arrangement, or else one made of that arrangement.
func ofScenery(w *world.World, id string) Original {
	if own := w.Prefabs[id]; own != nil {
		return ofPrefab(id, own)
	}
	text, library := fenceText, assets.Arrangements()
	if i := slices.IndexFunc(library, func(a assets.Arrangement) bool { return a.ID == id }); i >= 0 {
		text = library[i].Source
	}
	a, problems := arrangement.Parse(id, text)
	if a == nil {
		panic(problems)
	}
	if only := a.Objects.Get(id); a.Objects.Len() == 1 && only.Generator != nil {
		return ofGenerator(a.Name, only.Generator)
	}
	prefab := &world.Prefab{SurfaceGraphs: a.SurfaceGraphs, Objects: a.Objects}
	made := ofPrefab(id, prefab)
	made.title, made.Create = a.Name, []edit.Op{func(w *world.World) (*world.World, error) {
		if w.Prefabs[id] != nil {
			return w, nil
		}
		return w.WithPrefab(id, prefab), nil
	}}
	return made
}

func ofGenerator(title string, g *world.Generator) Original {
	// Its size is not known until it has run. These suit the ready-made ones, and any other is taken for a tree.
	const tree = 3.8
	widths := map[string]float64{"bush.ts": 1.8, "rock.ts": 3, "fence.ts": 8, "house.ts": 12.5}
	return Original{Generator: g, title: title, width: cmp.Or(widths[path.Base(string(g.File))], tree)}
}

func ofModel(s *session.Session, path world.AssetPath) Original {
	made := Original{Model: path, title: string(path)}
	if model, _, err := s.State().Library.Model(string(path)); err == nil {
		size := model.Bounds().Size()
		made.width = max(size[0], size[2])
	}
	return made
}

// Choose asks what is to be copied: one of the world's prefabs or models, some of the shipped scenery, a
// generator, or a model file. More is offered first.
func Choose(s *session.Session, question string, chosen func(Original), more ...widgets.Item) {
	w, items := s.World(), more
	offer := func(icon, title string, original func() Original) {
		items = append(items, widgets.Item{Icon: theme.Icon(icon), Title: title, Tapped: func() { chosen(original()) }})
	}
	for _, id := range w.PrefabIDs() {
		offer("prefab", session.Capitalize(id), func() Original { return ofPrefab(id, w.Prefabs[id]) })
	}
	for _, path := range w.Assets() {
		if world.AssetKindOf(string(path)) == world.ModelRef {
			offer("model", string(path), func() Original { return ofModel(s, path) })
		}
	}
	for _, id := range scenery {
		if w.Prefabs[id] == nil {
			made := ofScenery(w, id)
			offer("arrangement", made.title, func() Original { return made })
		}
	}
	for _, file := range scripts.Generators(s) {
		title := session.Capitalize(strings.TrimSuffix(path.Base(file), path.Ext(file)))
		offer("script", title+" (generator)", func() Original { return ofGenerator(title, scripts.NewGenerator(file)) })
	}
	widgets.ShowSearch(s.Window, question, append(items, widgets.Item{Icon: theme.Icon("import"), Title: "A model file…", Tapped: func() {
		models.Choose(s, func(path world.AssetPath) { chosen(ofModel(s, path)) })
	}}))
}
