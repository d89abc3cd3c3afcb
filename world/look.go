package world

import "github.com/atelier/atelier/world/surface"

// Look is a graph that redraws a place's finished picture.
type Look struct {
	Graph      string                   `json:"graph" ref:"recipe" required:"true" label:"Look" help:"A look from the place's catalog."`
	Parameters map[string]surface.Value `json:"parameters" help:"The place's values for the look's parameters."`
}

// Is reports whether the look, which may be nil, is a certain recipe.
func (l *Look) Is(recipe string) bool { return l != nil && l.Graph == recipe }

// HasLook reports whether a recipe of the place's catalog is a look.
func (p *Place) HasLook(id string) bool {
	return p.SurfaceGraphs[id] != nil && p.SurfaceGraphs[id].Kind == surface.LookKind
}

// kindFault says why a reference cannot name a recipe of that recipe's kind.
func kindFault(p *Place, ref Ref) string {
	switch wantsLook := ref.Path() == "atmosphere.look.graph"; {
	case wantsLook && !p.HasLook(ref.Name()):
		return "this recipe is a surface, and not a look"
	case !wantsLook && p.HasLook(ref.Name()):
		return "this recipe is a look, which is for a place's picture and not for a surface"
	}
	return ""
}
