package engine

import (
	"slices"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/renderproto"
	"github.com/atelier/atelier/world"
)

// maxWarmed is how many of a place's gateways have their far side made ready.
const maxWarmed = 4

// warmer has the renderer load and build a place that a traveler may be about to enter.
type warmer struct {
	*hop
	place *world.Place
	scene *presentation.Scene
}

func (w *warmer) advance() {
	if w.scene != nil {
		w.sync(w.scene)
	}
}

func (*warmer) drawn(drawing, *renderproto.Frame) {}

func (*warmer) unavailable(error) {}

// warmBeyond warms the places behind the gateways of one place, and lets go of those that are no longer
// there, or have been edited.
func (g *graphics) warmBeyond(w *world.World, place string, assets *loader.Library) {
	var wanted []*world.Place
	if len(w.Places) > 1 && !g.options.NoGraphics {
		for _, id := range destinations(w.Place(place)) {
			wanted = append(wanted, w.Place(id))
		}
	}
	g.warmed = slices.DeleteFunc(g.warmed, func(old *warmer) bool {
		if at := slices.Index(wanted, old.place); at >= 0 {
			wanted = slices.Delete(wanted, at, at+1)
			return false
		}
		g.dismiss(old)
		return true
	})
	for _, destination := range wanted {
		waiting := &warmer{hop: g.newHop(renderproto.Warming), place: destination}
		g.warmed = append(g.warmed, waiting)
		g.enlist(waiting)
		g.background.Go(func() {
			// A place that cannot be projected is simply not warmed; arriving there reports why.
			if scene, err := projection.New(assets).Project(projection.Input{World: w, Place: destination.ID, ShowHidden: true}); err == nil {
				g.post(func() { waiting.scene = scene })
			}
		})
	}
}

func (g *graphics) coolDown() {
	for _, w := range g.warmed {
		g.dismiss(w)
	}
	g.warmed = nil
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
	return found[:min(len(found), maxWarmed)]
}
