// Package director decides what each frame shows. The UI tells it what is wanted, and the goroutine that asks
// for frames reads that at the last moment, with the scene that is about to be drawn.
package director

import (
	"image"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/pace"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
)

// Shot is what the UI wants to see.
type Shot struct {
	World  *world.World
	Assets projection.Library
	Pixels image.Point
	// Busy means that more change is coming at once: a drag is under way, or the simulation runs.
	Busy bool

	// The rest applies while the scene has no traveler to follow.
	Flight    camera.Flight
	Selection []string
	Grid      bool
	Lines     []presentation.Line
}

// Director is safe for concurrent use, and its zero value is ready.
type Director struct {
	mu    sync.Mutex
	shot  Shot
	pacer pace.Pacer

	last      presentation.View
	lastScene *presentation.Scene
	lastTime  time.Time

	follow camera.Follow
	looked bool
	// place is where the traveler was last seen, and empty while there is none.
	place string
	feet  mgl64.Vec3
	walls pick.Index
}

// Want replaces the shot, and reports whether the new one needs a frame.
func (d *Director) Want(shot Shot) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	old, looked := d.shot, d.looked
	d.shot, d.looked = shot, false
	return looked || old.Pixels != shot.Pixels || old.Flight != shot.Flight || old.Grid != shot.Grid ||
		!slices.Equal(old.Selection, shot.Selection) || !slices.Equal(old.Lines, shot.Lines) ||
		d.place != "" && cameraKind(shot.World, d.place) != d.follow.Kind
}

// Look turns and zooms the play camera.
func (d *Director) Look(yaw, pitch, zoom float64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.follow.Turn(yaw, pitch)
	d.follow.Zoom(zoom)
	d.looked = true
}

// Heading returns the play camera's yaw, and whether it has found its traveler.
func (d *Director) Heading() (yaw float64, following bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.follow.Yaw, d.place != ""
}

// Rest returns how long after a draft to ask for the sharp frame.
func (d *Director) Rest() time.Duration {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.pacer.Rest()
}

// Measured records what a frame cost.
func (d *Director) Measured(draft bool, took time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.pacer.Measured(draft, took)
}

// Direct returns the view in which to draw a scene now, and whether another frame should follow.
func (d *Director) Direct(scene *presentation.Scene, now time.Time) (view presentation.View, again bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	actors := scene.Actors()
	if i := slices.IndexFunc(actors, func(a presentation.Actor) bool { return a.ID == projection.LocalTraveler }); i >= 0 {
		again = d.track(scene, actors[i], now.Sub(d.lastTime).Seconds())
		view.Camera = d.follow.Camera()
	} else {
		d.place = ""
		d.walls.Follow(nil, nil)
		var orbit camera.Orbit
		orbit, again = d.shot.Flight.At(now)
		view = presentation.View{Camera: orbit.Camera(), Selection: d.shot.Selection, Grid: d.shot.Grid, Lines: d.shot.Lines}
	}
	if d.shot.Pixels.X <= 0 || d.shot.Pixels.Y <= 0 {
		return presentation.View{}, false
	}
	view.Width, view.Height = d.shot.Pixels.X, d.shot.Pixels.Y
	size, draft := d.pacer.Plan(now, d.activity(scene, view), d.shot.Pixels)
	d.last, d.lastScene, d.lastTime = view, scene, now
	view.Width, view.Height, view.Draft, view.Samples = size.X, size.Y, draft, 4
	if draft {
		view.Samples = 1
	}
	return view, again
}

func (d *Director) activity(scene *presentation.Scene, view presentation.View) pace.Activity {
	switch {
	case d.shot.Busy || view.Camera != d.last.Camera || view.Width != d.last.Width || view.Height != d.last.Height:
		return pace.Moving
	case scene != d.lastScene || view.Grid != d.last.Grid || !slices.Equal(view.Selection, d.last.Selection) || !slices.Equal(view.Lines, d.last.Lines):
		return pace.Changed
	}
	return pace.Still
}

func (d *Director) track(scene *presentation.Scene, traveler presentation.Actor, seconds float64) (easing bool) {
	// A traveler who has come further than anyone could run has been put there, and is watched from behind.
	const leap, topSpeed = 5, 30
	id, feet := scene.Environment().Place, mgl64.Vec3(traveler.Position)
	kind := cameraKind(d.shot.World, id)
	if id != d.place || math.Hypot(feet[0]-d.feet[0], feet[2]-d.feet[2]) > leap+topSpeed*seconds {
		d.follow = camera.Cut(kind, traveler.Yaw)
	} else if kind != d.follow.Kind {
		d.follow = camera.Cut(kind, d.follow.Yaw)
	}
	d.place, d.feet = id, feet
	return d.follow.Track(feet, seconds, func(ray camera.Ray, limit float64) float64 {
		place := placeOf(d.shot.World, id)
		if place == nil {
			return limit
		}
		d.walls.Follow(scene, d.shot.Assets)
		if hit, ok := d.walls.Cast(ray, limit, func(record *presentation.Object) bool { return hides(place, record) }); ok {
			limit = hit.Distance
		}
		if hit, ok := pick.Ground(place.Terrain, ray, limit); ok {
			limit = hit.Distance
		}
		return limit
	})
}

// hides reports whether the camera should stay in front of a record. It does not jump for props, glass or posts.
func hides(place *world.Place, record *presentation.Object) bool {
	const narrow = 0.45
	object := place.Objects.Get(record.Owner)
	if object == nil || object.Body != world.Static || object.Water != nil || object.Pickup != nil || object.Material.Opacity < 0.9 {
		return false
	}
	x, y, z := mgl64.Mat4(record.Matrix).Mat3().Cols()
	sides := []float64{x.Len(), y.Len(), z.Len()}
	slices.Sort(sides)
	return object.Model != "" || sides[1] > narrow
}

func placeOf(w *world.World, id string) *world.Place {
	if w == nil {
		return nil
	}
	return w.Place(id)
}

func cameraKind(w *world.World, id string) world.Camera {
	if place := placeOf(w, id); place != nil {
		return place.Atmosphere.Camera
	}
	return world.Follow
}
