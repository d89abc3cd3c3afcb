package draft

import (
	"maps"
	"slices"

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
	// Groups holds the new and changed groups that only parked nodes use.
	Groups surface.Groups `json:"groups" limit:"1024"`
	// Sheets is by group.
	Sheets map[string]Sheet `json:"sheets" limit:"1024"`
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
	// Groups holds the new and changed groups that Recipe lacks.
	Groups      surface.Groups               `json:"groups" limit:"1024"`
	Sheets      map[string]Sheet             `json:"sheets" limit:"1024"`
	PortRenames map[string]map[string]string `json:"portRenames"`
	Path        []string                     `json:"path"`
}

// Snapshot returns the draft as JSON, half wired or not, without its history.
func (d *Draft) Snapshot() ([]byte, error) {
	root := d.applied.root
	others := maps.Clone(root.groups)
	maps.DeleteFunc(others, func(id string, group *surface.Group) bool {
		return root.Recipe.Groups[id] != nil || group.Equal(d.known[id])
	})
	return jsonfile.Encode(snapshot{
		storedFormat, d.original.Recipe, root.Recipe, root.Layout, d.Renames(), others, root.sheets, d.PortRenames(), d.applied.path,
	})
}

// Resume reopens a snapshot, inside the group that was open. One undo goes back to the recipe that the draft began with.
func Resume(data []byte, known surface.Groups) (*Draft, error) {
	var kept snapshot
	problems := jsonfile.Read("workshop draft", data, &kept, func(s *snapshot) diag.Problems {
		if s.Original == nil || s.Recipe == nil {
			return diag.Problems{{Message: "the draft holds no recipe"}}
		}
		return slices.Concat(checkRecipe(s.Original).Under("original"), checkRecipe(s.Recipe).Under("recipe"), checkGroups(s.Groups))
	})
	if err := problems.Err(); err != nil {
		return nil, err
	}
	d := New(kept.Original, View{Layout: kept.Layout}, known)
	err := d.Apply(func(g *Graph) error {
		g.Recipe, g.Layout, g.ownsRecipe, g.sheets = kept.Recipe, kept.Layout.clone(), true, kept.Sheets
		g.origins = originsOf(parameterNames(kept.Original), kept.Renames)
		for id, renames := range kept.PortRenames {
			if group := g.groups[id]; group != nil {
				g.ports = with(g.ports, id, originsOf(portNames(group), renames))
			}
		}
		g.setGroups(kept.Recipe.Groups.Including(kept.Groups).Including(g.groups))
		g.settleCards()
		return nil
	})
	if !d.CanUndo() { // Only what is parked in groups has changed.
		d.applied.root = d.applied.root.copy()
		d.applied.root.sheets, d.applied.open = kept.Sheets, d.applied.root
	}
	d.Open(kept.Path)
	return d, err
}
