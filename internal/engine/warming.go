package engine

import (
	"slices"

	"github.com/atelier/atelier/internal/library"
	"github.com/atelier/atelier/internal/projection"
	"github.com/atelier/atelier/internal/worker/renderproto"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// maxWarmed is how many of a place's gateways have their far side made ready.
const maxWarmed = 4

// warmer has the renderer load and build a place that a traveler may be about to enter.
type warmer struct {
	*hop
	scene *presentation.Scene
}

func (w *warmer) advance() {
	if w.scene != nil {
		w.sync(w.scene)
	}
}

func (*warmer) drawn(drawing, *renderproto.Frame) {}

func (*warmer) unavailable(error) {}

// warmBeyond warms the places behind the gateways of one place, instead of those warmed before.
func (g *graphics) warmBeyond(w *world.World, place string, assets *library.Library) {
	g.coolDown()
	if g.down() != nil || len(w.Places) < 2 {
		return
	}
	for _, destination := range destinations(w.Place(place)) {
		waiting := &warmer{hop: g.newHop(renderproto.Warming)}
		g.warmed = append(g.warmed, waiting)
		g.enlist(waiting)
		g.background.Go(func() {
			// A place that cannot be projected is simply not warmed; arriving there reports why.
			if scene, err := projection.New(assets).Project(projection.Input{World: w, Place: destination, ShowHidden: true}); err == nil {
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
