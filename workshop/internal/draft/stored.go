package draft

import (
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/world/surface"
)

const storedFormat = 1

// View is what is remembered of how a recipe was last shown. A zero Zoom asks for a fit.
type View struct {
	Format int        `json:"format" required:"true" range:"1,1"`
	Layout Layout     `json:"layout"`
	Centre geom.Point `json:"centre"`
	Zoom   float64    `json:"zoom" range:"0,4"`
	// Parked holds the nodes that fed no output, and so are not in the stored recipe.
	Parked []surface.Node `json:"parked" limit:"4096"`
}

// Marshal returns the view as JSON.
func (v View) Marshal() ([]byte, error) {
	v.Format = storedFormat
	return jsonfile.Encode(v)
}

// ParseView reads what Marshal wrote.
func ParseView(data []byte) (View, error) {
	var view View
	if _, problems := jsonfile.Decode("workshop view", data, &view); problems.Err() != nil {
		return View{}, problems
	}
	return view, nil
}

// snapshot is an open draft, kept in case the editor dies.
type snapshot struct {
	Format   int               `json:"format" required:"true" range:"1,1"`
	Original *surface.Recipe   `json:"original" required:"true"`
	Recipe   *surface.Recipe   `json:"recipe" required:"true"`
	Layout   Layout            `json:"layout"`
	Renames  map[string]string `json:"renames"`
}

// Snapshot returns the draft as JSON, half wired or not, without its history.
func (d *Draft) Snapshot() ([]byte, error) {
	return jsonfile.Encode(snapshot{storedFormat, d.original, d.applied.Recipe, d.applied.Layout, d.Renames()})
}

// Resume reopens a snapshot. One undo goes back to the recipe that the draft began with.
func Resume(data []byte) (*Draft, error) {
	var kept snapshot
	problems := jsonfile.Read("workshop draft", data, &kept, func(s *snapshot) diag.Problems {
		if s.Original == nil || s.Recipe == nil {
			return diag.Problems{{Message: "the draft holds no recipe"}}
		}
		return append(checkNodes(s.Original.Nodes).Under("original"), checkNodes(s.Recipe.Nodes).Under("recipe")...)
	})
	if err := problems.Err(); err != nil {
		return nil, err
	}
	d := New(kept.Original, View{Layout: kept.Layout})
	return d, d.Apply(func(g *Graph) error {
		g.Recipe, g.Layout, g.ownsRecipe = kept.Recipe, kept.Layout.clone(), true
		g.origins = originsOf(kept.Original, kept.Renames)
		g.settleCards()
		return nil
	})
}
