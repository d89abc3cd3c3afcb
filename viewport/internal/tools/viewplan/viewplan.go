// Package viewplan decides what each frame shows. The UI tells it what is wanted, and the goroutine that asks
// for frames reads that at the last moment, with the scene that is about to be drawn.
package viewplan

import (
	"image"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/built"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
	"github.com/atelier/atelier/viewport/internal/tools/dynres"
	"github.com/atelier/atelier/viewport/internal/tools/pick"
	"github.com/atelier/atelier/world"
)

// Request is what the UI wants to see.
type Request struct {
	World  *world.World
	Assets projection.Library
	Pixels image.Point
	// Busy means that more change is coming at once: a drag is under way, or the simulation runs.
	Busy bool

	Selection []string
	Lines     []presentation.Line
	// Shot is what scripts ask of the play camera.
	Shot state.Camera

	// The rest applies while the scene has no traveler to follow.
	Flight camera.Flight
	Grid   bool
}

// Planner is safe for concurrent use, and its zero value is ready.
type Planner struct {
	mu      sync.Mutex
	request Request
	scaler  dynres.Scaler

	last      presentation.View
	lastScene *presentation.Scene
	lastTime  time.Time

	follow camera.Director
	looked bool
	// place is where the traveler was last seen, and empty while there is none.
	place    string
	traveler presentation.Actor
	walls    pick.Index
}

// SetRequest replaces the request, and reports whether the new one needs a frame.
func (d *Planner) SetRequest(request Request) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	old, looked := d.request, d.looked
	d.request, d.looked = request, false
	return looked || old.Pixels != request.Pixels || old.Flight != request.Flight || old.Grid != request.Grid ||
		!slices.Equal(old.Selection, request.Selection) || !slices.Equal(old.Lines, request.Lines) ||
		d.place != "" && (old.Shot != request.Shot || cameraKind(request.World, d.place) != cameraKind(old.World, d.place))
}

// Look turns and zooms the play camera.
func (d *Planner) Look(yaw, pitch, zoom float64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.follow.Look(yaw, pitch, zoom)
	d.looked = true
}

// Heading returns the yaw that is ahead for the player, and whether the camera has found its traveler. A driver
// steers from the vehicle's own heading, wherever the camera looks.
func (d *Planner) Heading() (yaw float64, following bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.traveler.Seated {
		return d.traveler.Yaw, d.place != ""
	}
	return d.follow.Yaw, d.place != ""
}

// SettleDelay returns how long after a draft to ask for the sharp frame.
func (d *Planner) SettleDelay() time.Duration {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.scaler.SettleDelay()
}

// Measured records what a frame cost.
func (d *Planner) Measured(draft, software bool, took time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.scaler.Software = software
	d.scaler.Measured(draft, took)
}

// Plan returns the view in which to draw a scene now, and whether another frame should follow.
func (d *Planner) Plan(scene *presentation.Scene, now time.Time) (view presentation.View, again bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	actors := scene.Actors()
	if i := slices.IndexFunc(actors, func(a presentation.Actor) bool { return a.ID == projection.LocalTraveler }); i >= 0 {
		again = d.track(scene, actors[i], now.Sub(d.lastTime).Seconds())
		view.Camera, view.Selection, view.Lines = d.follow.Camera(), d.request.Selection, d.request.Lines
	} else {
		d.place = ""
		d.walls.Follow(nil, nil)
		var orbit camera.Orbit
		orbit, again = d.request.Flight.At(now)
		view = presentation.View{Camera: orbit.Camera(), Selection: d.request.Selection, Grid: d.request.Grid, Lines: d.request.Lines}
	}
	if d.request.Pixels.X <= 0 || d.request.Pixels.Y <= 0 {
		return presentation.View{}, false
	}
	view.Width, view.Height = d.request.Pixels.X, d.request.Pixels.Y
	size, draft := d.scaler.Plan(now, d.activity(scene, view), d.request.Pixels)
	d.last, d.lastScene, d.lastTime = view, scene, now
	view.Width, view.Height, view.Draft, view.Samples = size.X, size.Y, draft, 4
	if view.Shrinkable = d.scaler.Shrinkable(d.request.Pixels); draft {
		view.Samples = 1
	}
	return view, again
}

func (d *Planner) activity(scene *presentation.Scene, view presentation.View) dynres.Activity {
	switch {
	case d.request.Busy || view.Camera != d.last.Camera || view.Width != d.last.Width || view.Height != d.last.Height:
		return dynres.Moving
	case scene != d.lastScene || view.Grid != d.last.Grid || !slices.Equal(view.Selection, d.last.Selection) || !slices.Equal(view.Lines, d.last.Lines):
		return dynres.Changed
	}
	return dynres.Still
}

func (d *Planner) track(scene *presentation.Scene, traveler presentation.Actor, seconds float64) (easing bool) {
	// A move too long for running is a teleport, after which the camera starts behind the traveler.
	const leap, topSpeed = 5, 30
	id, feet, before := scene.Environment().Place, traveler.Position, d.traveler.Position
	if id != d.place || math.Hypot(feet[0]-before[0], feet[2]-before[2]) > leap+topSpeed*seconds {
		d.follow.Restart(traveler.Yaw)
	}
	d.place, d.traveler = id, traveler
	place := placeOf(d.request.World, id)
	return d.follow.Direct(cameraKind(d.request.World, id), d.request.Shot, traveler, seconds, func(ray camera.Ray, limit float64) (distance float64, normal mgl64.Vec3) {
		if place == nil {
			return limit, normal
		}
		d.walls.Follow(scene, d.request.Assets)
		if hit, ok := d.walls.Cast(ray, limit, func(record *presentation.Object) bool { return hides(d.request.World, place, record) }); ok {
			limit, normal = hit.Distance, hit.Normal
		}
		if hit, ok := pick.Ground(place.Terrain, ray, limit); ok {
			limit, normal = hit.Distance, hit.Normal
		}
		return limit, normal
	})
}

// hides reports whether the camera should stay in front of a record. It does not jump for props, glass, leaves or posts.
func hides(w *world.World, place *world.Place, record *presentation.Object) bool {
	const narrow = 0.45
	object := w.Find(place, projection.ObjectID(record))
	if object == nil || object.Body != world.Static || partOfProp(place, object) || object.Water != nil || object.Pickup != nil || object.Material.Opacity < 0.9 {
		return false
	}
	if object.Built != nil && slices.ContainsFunc(built.Of(object).Surfaces, func(s built.Surface) bool { return s.Passable && s.Mesh == record.Mesh.Built }) {
		return false
	}
	x, y, z := mgl64.Mat4(record.Matrix).Mat3().Cols()
	sides := []float64{x.Len(), y.Len(), z.Len()}
	slices.Sort(sides)
	return object.Model != "" || sides[1] > narrow
}

// partOfProp reports whether an object moves with a dynamic ancestor, as the chassis of the player's vehicle does.
func partOfProp(place *world.Place, object *world.Object) bool {
	for object != nil && object.Body != world.Dynamic {
		object = place.Objects.Get(object.Parent)
	}
	return object != nil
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
