package probes

import (
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/atelier/atelier/viewport/render/internal/raytrace"
)

const (
	// nearChange is how far from a change probes are traced first, in metres.
	nearChange = 5
	// maxChanges is how many changed boxes are told apart.
	maxChanges = 64
	// fewRays is the work that is not worth putting off to a second solution.
	fewRays = 150_000
	// maxProbes is how many probes are kept for when the focus returns.
	maxProbes = 30_000
	// bounces is the sweeps over the probes. Each reads what the same sweep has written, so it is worth about two.
	bounces = 7
)

// baker makes solutions, and keeps what one can lend the next. It is for one goroutine at a time.
type baker struct {
	roster
	setting setting
	world   *world
	probes  map[probeKey]*probe

	// volume is the last solution, and complete says that none of its probes was doubtful.
	volume   *Volume
	complete bool
	serial   int
	// used is the probes of the solution under way, in a fixed order.
	used []*probe
}

// adopt follows a request, and reports whether its solution may differ from the last.
func (b *baker) adopt(r *request) (changed bool) {
	changes, old := b.update(r), b.setting
	b.setting = r.setting
	if old.focus = r.focus; b.world != nil && old == r.setting && len(changes) == 0 {
		return b.volume == nil || !slices.EqualFunc(b.lattices(), b.volume.Windows, func(l *lattice, w Window) bool { return l.window() == w })
	}
	if old != r.setting || len(changes) > maxChanges {
		b.probes = map[probeKey]*probe{}
	}
	for i := range changes {
		changes[i] = changes[i].Grown(nearChange)
	}
	for key, p := range b.probes {
		if p.freshness = max(p.freshness, doubtful); slices.ContainsFunc(changes, func(box raytrace.Box) bool { return box.Holds(key.at) }) {
			p.freshness = outdated
		}
	}
	ground := valueOf(b.world).ground
	if r.terrain == nil {
		ground = nil
	} else if ground == nil || ground.Terrain != r.terrain {
		ground = raytrace.NewHeightfield(r.terrain)
	}
	b.world = b.roster.world(ground, r.daylight)
	return true
}

// lattices returns empty lattices, the coarsest first.
func (b *baker) lattices() (all []*lattice) {
	var parent *lattice
	for level := Levels - 1; level >= 0 && len(b.world.bodies) > 0; level-- {
		parent = newLattice(parent, level, b.setting.quality.Spacing, b.setting.focus, b.world.Bounds())
		all = append(all, parent)
	}
	return all
}

// solve traces the probes that are at least as stale as given. It returns nil if it was stopped.
func (b *baker) solve(stale freshness, stop func() bool) *Volume {
	crew := newCrew(b.world, stop)
	b.serial, b.used, b.complete = b.serial+1, b.used[:0], false
	lattices := b.lattices()
	for _, l := range lattices {
		l.survey(b.world, crew)
		for i := range l.everyNode() {
			if n := l.node(i); n.wanted {
				n.probe = b.probeAt(probeKey{l.site(crew.gatherers[0], i), n.onSurface})
			}
		}
	}
	stale = b.trace(crew, stale)
	var cells []*cell
	for _, l := range lattices {
		for i := range l.everyCell() {
			if c := newCell(l, i); c != nil {
				l.cells[l.cellNumber(i)], cells = c, append(cells, c)
			}
		}
	}
	crew.each(len(cells), func(g *gatherer, i int) { cells[i].divide(g) })
	for _, c := range cells {
		for i := range c.regions {
			if r := &c.regions[i]; r.within != nil {
				r.own = b.probeAt(probeKey{*r.within, true})
			}
		}
	}
	if b.trace(crew, stale); stop() {
		return nil
	}
	open := b.openSky()
	if len(lattices) > 0 && !b.bounce(crew, lattices[len(lattices)-1], &open) {
		return nil
	}
	for _, l := range lattices {
		l.light(&open)
	}
	b.volume = pack(b.setting, lattices)
	if b.volume.open = open.brightness(); len(lattices) > 0 {
		b.volume.Mirrors = crew.gatherers[0].mirrors(lattices[len(lattices)-1], &open)
	}
	b.complete = !slices.ContainsFunc(b.used, func(p *probe) bool { return p.freshness != fresh })
	if len(b.probes) > maxProbes {
		maps.DeleteFunc(b.probes, func(_ probeKey, p *probe) bool { return p.used != b.serial })
	}
	return b.volume
}

func (b *baker) probeAt(key probeKey) *probe {
	p := b.probes[key]
	if p == nil {
		p = &probe{probeKey: key, freshness: outdated}
		b.probes[key] = p
	}
	if p.used != b.serial {
		p.used, b.used = b.serial, append(b.used, p)
	}
	return p
}

// trace returns the staleness from which it traced, which takes in the doubtful probes if those are little work.
func (b *baker) trace(crew *crew, stale freshness) freshness {
	rays := 0
	for _, p := range b.used {
		if p.freshness == doubtful {
			rays += p.rays
		}
	}
	if rays < fewRays {
		stale = doubtful
	}
	crew.each(len(b.used), func(g *gatherer, i int) {
		if p := b.used[i]; p.freshness >= stale {
			g.trace(p, b.setting.quality.Rays)
		}
	})
	return stale
}

// openSky is the light where there are no probes.
func (b *baker) openSky() sample {
	open := sample{open: 1}
	for face := range open.cube {
		open.cube[face] = raytrace.VecOf(b.world.daylight.Irradiance(alongAxis(face / 2).Mul(float32(1 - face%2*2)).Array()))
	}
	return open
}

// bounce passes light between the probes, and reports whether it finished.
func (b *baker) bounce(crew *crew, finest *lattice, open *sample) bool {
	dark := new(cube)
	source := func(at vec) *cube {
		for c, offset := finest.find(at); c != nil; c, offset = c.lattice.parent.find(at) {
			if p, inherited := c.nearest(offset); p != nil {
				return &p.total.cube
			} else if !inherited {
				return dark
			}
		}
		return &open.cube
	}
	crew.each(len(b.used), func(_ *gatherer, i int) {
		p := b.used[i]
		p.total = p.direct
		for j := range p.landings {
			p.landings[j].source = source(p.landings[j].at)
		}
	})
	if crew.stop() {
		return false
	}
	for range bounces - 1 {
		for _, p := range b.used {
			p.total = p.gathered(p.early, earlyRays)
		}
	}
	totals := make([]sample, len(b.used))
	crew.each(len(b.used), func(_ *gatherer, i int) {
		totals[i] = b.used[i].gathered(len(b.used[i].landings), b.used[i].bounceCount)
	})
	for i, p := range b.used {
		p.total = totals[i]
	}
	return !crew.stop()
}

// gathered adds to the direct light what the first landings reflect, which are those of a number of rays.
func (p *probe) gathered(landings, rays int) sample {
	total := p.direct
	for i := range p.landings[:landings] {
		l := &p.landings[i]
		// A face's cosine averages a quarter over the sphere.
		total.add(unpacked(l.direction, 1.0/127), l.source.facing(unpacked(l.normal, 1.0/127)).Times(unpacked(l.albedo, 4/(255*float32(rays)))))
	}
	return total
}

// crew shares work among half the cores, which leaves the rest for frames.
type crew struct {
	gatherers []*gatherer
	stop      func() bool
}

func newCrew(w *world, stop func() bool) *crew {
	c := &crew{stop: stop}
	for range max(runtime.GOMAXPROCS(0)/2, 1) {
		c.gatherers = append(c.gatherers, newGatherer(w))
	}
	return c
}

// each does a job for every number below a count, unless it is stopped.
func (c *crew) each(count int, job func(*gatherer, int)) {
	const batch = 16
	var next atomic.Int64
	var workers sync.WaitGroup
	for _, g := range c.gatherers {
		workers.Go(func() {
			for first := int(next.Add(batch)) - batch; first < count && !c.stop(); first = int(next.Add(batch)) - batch {
				for i := first; i < min(first+batch, count); i++ {
					job(g, i)
				}
			}
		})
	}
	workers.Wait()
}
