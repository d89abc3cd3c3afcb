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

const (
	// maxPreloaded is how many of a place's gateways have their destination preloaded at once.
	maxPreloaded = 4
	// maxIdlePlaces is how many other places follow, one at a time, while the renderer has time to spare.
	maxIdlePlaces = 16
	// preloadBudget is the most bytes that preloaded places may hold on the device.
	preloadBudget = 256 << 20
)

// preloader has the renderer load and build a place that a traveler may be about to enter.
type preloader struct {
	*sceneLink
	place     string
	projector *projection.Projector
	// wanted is the newest world, and projected the version of the place that was last given to the projector.
	wanted     *world.World
	projected  *world.Place
	projecting bool
	scene      *presentation.Scene
}

// done reports whether the place is built, or cannot be projected.
func (p *preloader) done() bool { return !p.projecting && (p.scene == nil || p.settled > 0) }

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

// preloads is the places that are built ahead of a traveler.
type preloads struct {
	world  *world.World
	assets *loader.Library
	// wanted lists the places by priority. The first urgent ones do not wait for idle time.
	wanted []string
	urgent int
	active map[string]*preloader
	// bytes is what each place needed when it was last loaded.
	bytes    map[string]int
	visited  map[string]bool
	gateways gatewayIndex
}

// Preload builds some models and the places that a place's gateways lead to, and then in idle time those that have not
// been visited, as far as the budget goes. It releases any others.
func (g *Supervisor) Preload(w *world.World, place string, models []string, assets *loader.Library) {
	if g.options.Off {
		return
	}
	p := &g.preloads
	if p.active == nil || p.assets != assets {
		g.EndPreload()
		*p = preloads{assets: assets, active: map[string]*preloader{}, bytes: map[string]int{}, visited: map[string]bool{}}
	}
	p.want(w, place, models)
	for _, each := range p.active {
		if each.wanted = p.world; slices.Contains(p.wanted, each.place) {
			each.project()
		}
	}
	g.advancePreloads()
}

func (p *preloads) want(w *world.World, place string, models []string) {
	p.world, p.wanted, p.visited[place] = w, nil, true
	if len(models) > 0 {
		p.world, p.wanted = w.WithPlace(placeOf(models)), []string{modelsPlace}
	}
	if len(w.Places) > 1 {
		p.wanted = append(p.wanted, p.gateways.destinations(w.Place(place))...)
	}
	p.urgent = len(p.wanted)
	for _, other := range w.Places {
		if !p.visited[other.ID] && !slices.Contains(p.wanted, other.ID) && len(p.wanted) < p.urgent+maxIdlePlaces {
			p.wanted = append(p.wanted, other.ID)
		}
	}
}

// admitted lists the places that should be loaded now. One that would break the budget is passed over.
func (p *preloads) admitted(idle bool) (places []string) {
	total := 0
	for i, place := range p.wanted {
		each := p.active[place]
		if each != nil && (each.bytes > 0 || each.done()) {
			p.bytes[place] = each.bytes
		}
		if total+p.bytes[place] > preloadBudget || each == nil && i >= p.urgent && !idle {
			continue
		}
		places, total, idle = append(places, place), total+p.bytes[place], idle && each != nil && each.done()
	}
	return places
}

func (g *Supervisor) advancePreloads() {
	p, v := &g.preloads, g.viewport
	idle := !g.Building && !v.incomplete && (len(v.pending) == 0 && !v.stale || g.FrameTime < frameInterval && !g.Software)
	places := p.admitted(idle && g.Status == Ready)
	for place, each := range p.active {
		if !slices.Contains(places, place) {
			g.removeClient(each)
			delete(p.active, place)
		}
	}
	for _, place := range places {
		if p.active[place] == nil {
			each := &preloader{sceneLink: g.newSceneLink(renderproto.Warming), place: place, projector: projection.New(p.assets), wanted: p.world}
			p.active[place] = each
			g.addClient(each)
			each.project()
		}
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
	for _, p := range g.preloads.active {
		g.removeClient(p)
	}
	g.preloads = preloads{}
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
