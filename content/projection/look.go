package projection

import (
	"maps"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world/surface"
)

// look returns the place's look, or the one that a script has given it. A script's values lie over the place's own.
func (w *pass) look() (look presentation.Look) {
	if own := w.place.Atmosphere.Look; own != nil {
		look = presentation.Look{Recipe: own.Graph, Parameters: own.Parameters}
	}
	if w.state == nil || w.state.Story.Look == nil {
		return look
	}
	given := w.state.Story.Look
	if !w.place.HasLook(given.Recipe) {
		return presentation.Look{}
	}
	values := map[string]surface.Value{}
	if given.Recipe == look.Recipe {
		maps.Copy(values, look.Parameters)
	}
	for _, p := range w.place.SurfaceGraphs[given.Recipe].Parameters() {
		for _, value := range given.Values {
			if value.Name == p.Name {
				values[p.Name] = surface.Value{Type: p.Default.Type, XYZ: value.XYZ}
			}
		}
	}
	return presentation.Look{Recipe: given.Recipe, Parameters: values}
}

// followLook changes the environment if the look alone has changed.
func (w *pass) followLook() {
	look := w.look()
	if w.patch.Environment == nil && !look.Equal(w.scene.Environment().Look) {
		w.patch.Environment = new(*w.scene.Environment())
	}
	if w.patch.Environment != nil {
		w.patch.Environment.Look = look
	}
}
