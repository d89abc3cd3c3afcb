package graphics

import (
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
	"github.com/atelier/atelier/world"
)

// maxPreloaded is how many of a place's gateways have their destination preloaded.
const maxPreloaded = 4

// preloader has the renderer load and build a place that a traveler may be about to enter.
type preloader struct {
	*sceneLink
	place *world.Place
	scene *presentation.Scene
}

func (w *preloader) advance() {
	if w.scene != nil {
		w.sync(w.scene)
	}
}

func (*preloader) drawn(drawRequest, *renderproto.Frame) {}

func (*preloader) unavailable(error) {}

// Preload builds the places that a place's gateways lead to, and releases any others, or older versions.
func (g *Supervisor) Preload(w *world.World, place string, assets *loader.Library) {
	var wanted []*world.Place
	if len(w.Places) > 1 && !g.options.Off {
		for _, id := range destinations(w.Place(place)) {
			wanted = append(wanted, w.Place(id))
		}
	}
	g.preloaded = slices.DeleteFunc(g.preloaded, func(old *preloader) bool {
		if at := slices.Index(wanted, old.place); at >= 0 {
			wanted = slices.Delete(wanted, at, at+1)
			return false
		}
		g.removeClient(old)
		return true
	})
	for _, destination := range wanted {
		waiting := &preloader{sceneLink: g.newSceneLink(renderproto.Warming), place: destination}
		g.preloaded = append(g.preloaded, waiting)
		g.addClient(waiting)
		g.Go(func() {
			// A place that cannot be projected is not preloaded; arriving there reports why.
			if scene, err := projection.New(assets).Project(projection.Input{World: w, Place: destination.ID, ShowHidden: true}); err == nil {
				g.Post(func() { waiting.scene = scene })
			}
		})
	}
}

// EndPreload releases the preloaded places.
func (g *Supervisor) EndPreload() {
	for _, w := range g.preloaded {
		g.removeClient(w)
	}
	g.preloaded = nil
}

func destinations(place *world.Place) []string {
	if place == nil {
		return nil
	}
	var found []string
	for object := range place.Objects.All() {
		if gateway := object.Gateway; gateway != nil && gateway.Place != place.ID && !slices.Contains(found, gateway.Place) {
			found = append(found, gateway.Place)
		}
	}
	return found[:min(len(found), maxPreloaded)]
}
