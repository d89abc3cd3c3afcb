package graphics

import (
	"maps"
	"slices"
	"strconv"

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
	place     string
	assets    *loader.Library
	projector *projection.Projector
	// wanted is the newest world, and projected the version of the place that was last given to the projector.
	wanted     *world.World
	projected  *world.Place
	projecting bool
	scene      *presentation.Scene
}

func (p *preloader) advance() {
	if p.scene != nil {
		p.sync(p.scene)
	}
}

func (*preloader) drawn(drawRequest, *renderproto.Frame) {}

func (*preloader) unavailable(error) {}

// project brings the scene up to date off the loop, one version at a time.
func (p *preloader) project() {
	w := p.wanted
	if p.projecting || w.Place(p.place) == p.projected {
		return
	}
	p.projecting, p.projected = true, w.Place(p.place)
	p.Go(func() {
		scene, err := p.projector.Project(projection.Input{World: w, Place: p.place, ShowHidden: true})
		p.Post(func() {
			// A place that cannot be projected is not preloaded; arriving there reports why.
			if p.projecting = false; err == nil {
				p.scene = scene
			}
			if p.clients[p.canvas] != nil {
				p.project()
			}
		})
	})
}

// Preload builds the places that a place's gateways lead to and some models, and releases any others.
func (g *Supervisor) Preload(w *world.World, place string, models []string, assets *loader.Library) {
	var wanted []string
	if len(w.Places) > 1 && !g.options.Off {
		wanted = g.gateways.destinations(w.Place(place))
	}
	if len(models) > 0 && !g.options.Off {
		w, wanted = w.WithPlace(placeOf(models)), append(wanted, modelsPlace)
	}
	g.preloaded = slices.DeleteFunc(g.preloaded, func(old *preloader) bool {
		if at := slices.Index(wanted, old.place); at >= 0 && old.assets == assets {
			wanted = slices.Delete(wanted, at, at+1)
			return false
		}
		g.removeClient(old)
		return true
	})
	for _, id := range wanted {
		p := &preloader{sceneLink: g.newSceneLink(renderproto.Warming), place: id, assets: assets, projector: projection.New(assets)}
		g.preloaded = append(g.preloaded, p)
		g.addClient(p)
	}
	for _, p := range g.preloaded {
		p.wanted = w
		p.project()
	}
}

// modelsPlace is the ID of a place that is made to hold models. No authored place can have it.
const modelsPlace = "~models"

func placeOf(models []string) *world.Place {
	place := world.NewPlace(modelsPlace)
	place.Budget = world.Extended
	for i, model := range models {
		o := world.NewObject(strconv.Itoa(i))
		o.Model = world.AssetPath(model)
		place = place.WithObject(o)
	}
	return place
}

// EndPreload releases the preloaded places.
func (g *Supervisor) EndPreload() {
	for _, p := range g.preloaded {
		g.removeClient(p)
	}
	g.preloaded, g.gateways = nil, gatewayIndex{}
}

// gatewayIndex knows where a place's gateways lead. Following an edit costs what changed.
type gatewayIndex struct {
	place *world.Place
	// leadsTo maps each gateway's ID to its destination.
	leadsTo map[string]string
}

// destinations lists the first few other places that a place's gateways lead to.
func (x *gatewayIndex) destinations(place *world.Place) (found []string) {
	if place == nil {
		return nil
	}
	if x.place == nil || x.place.ID != place.ID {
		*x = gatewayIndex{leadsTo: map[string]string{}}
	}
	for _, change := range world.Diff(x.place, place).Objects {
		if delete(x.leadsTo, change.ID); change.After != nil && change.After.Gateway != nil {
			x.leadsTo[change.ID] = change.After.Gateway.Place
		}
	}
	x.place = place
	for _, id := range slices.SortedFunc(maps.Keys(x.leadsTo), place.Objects.Compare) {
		if to := x.leadsTo[id]; to != place.ID && len(found) < maxPreloaded && !slices.Contains(found, to) {
			found = append(found, to)
		}
	}
	return found
}
