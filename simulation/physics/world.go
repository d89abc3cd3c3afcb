package physics

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
)

// The limits of one world.
const (
	MostBodies   = 1 << 18
	MostContacts = 1 << 17
)

// substeps makes the solver's step 1/60 s, which stacks and chains need.
const substeps = 2

// BodyID is a body's slot, and a generation that tells it from the slot's earlier bodies.
type BodyID uint32

// NoBody stands for the world itself at the end of a joint, and for nothing in a filter.
const NoBody = ^BodyID(0)

const slotBits = 23

// NewBodyID joins a slot and a generation.
func NewBodyID(slot int, generation uint8) BodyID { return BodyID(slot) | BodyID(generation)<<slotBits }

// Slot returns the ID's slot.
func (id BodyID) Slot() int { return int(id & (1<<slotBits - 1)) }

// Motion is what moves a body.
type Motion uint32

// The kinds of motion, in Jolt's order.
const (
	Static Motion = iota
	Kinematic
	Dynamic
)

// Tags say what a body is, or what a query looks for. Two of them meet when each is on a layer in the other's
// mask. A query also needs a kind in common; the kinds are the caller's to define.
type Tags struct {
	Kinds, Layer, Mask uint16
	_                  uint16
}

// Body describes a body to add.
type Body struct {
	ID     BodyID
	Shape  *Shape
	Motion Motion
	Tags   Tags
	// QueryOnly keeps other bodies from colliding with it, and Roams marks a static body that is often put elsewhere.
	QueryOnly, Roams       bool
	Pose                   Pose
	Velocity, Spin         mgl64.Vec3
	Mass, Friction, Bounce float64
}

type nativeBody struct {
	shape                  uintptr
	tags                   Tags
	id                     BodyID
	motion                 Motion
	layer                  uint32
	pose                   nativePose
	velocity, spin         vec
	mass, friction, bounce float32
}

// State is where a body is and how it moves.
type State struct {
	Pose           Pose
	Velocity, Spin mgl64.Vec3
	// Center is the centre of mass, and Low and High are the corners of the box around the body.
	Center, Low, High mgl64.Vec3
}

type nativeState struct {
	pose                              nativePose
	velocity, spin, center, low, high vec
}

// World is a set of bodies. Jolt works in single precision, so it is given positions relative to an origin; those in
// this package's calls are absolute. A World is not safe for goroutines, and must be closed.
type World struct {
	address     uintptr
	origin      mgl64.Vec3
	motions     map[BodyID]Motion
	moving      []BodyID
	constraints []*Constraint
	// refused is the first bad number given to a call that returns no error. It fails the next step.
	refused error
}

var (
	newWorld     = declare("new_world")
	freeWorld    = declare("free_world")
	addBodies    = declare("add_bodies")
	removeBody   = declare("remove_body")
	placeBody    = declare("place")
	steerBody    = declare("steer")
	wakeBody     = declare("wake")
	wakeIn       = declare("wake_in")
	pushBody     = declare("push")
	buoyBody     = declare("buoy")
	readBodies   = declare("read")
	awakeBodies  = declare("awake")
	stepWorld    = declare("step")
	saveWorld    = declare("save")
	restoreWorld = declare("restore")
)

// NewWorld returns an empty world, or says what the machine lacks.
func NewWorld(origin mgl64.Vec3) (*World, error) {
	if err := Load(); err != nil {
		return nil, err
	}
	return &World{address: newWorld.call(MostBodies, MostContacts), origin: origin, motions: map[BodyID]Motion{}}, nil
}

// Close frees the world with its bodies and constraints.
func (w *World) Close() {
	w.SetConstraints(nil)
	freeWorld.call(w.address)
	*w = World{}
}

// accept reports whether a call may go on to Jolt, and notes why not.
func (w *World) accept(id BodyID, usable bool) bool {
	_, known := w.motions[id]
	switch {
	case !known && id != NoBody:
		w.refused = errors.Join(w.refused, fmt.Errorf("there is no body %#x", id))
	case !usable && w.refused == nil:
		w.refused = ErrDegenerate
	}
	return usable && (known || id == NoBody)
}

// Add adds bodies, asleep. It is quickest with rising slots.
func (w *World) Add(bodies ...Body) error {
	defer runtime.KeepAlive(bodies)
	if len(bodies) == 0 {
		return nil
	}
	natives := make([]nativeBody, len(bodies))
	for i := range bodies {
		if natives[i] = bodies[i].native(w.origin); !natives[i].usable() {
			return fmt.Errorf("body %#x: %w", bodies[i].ID, ErrDegenerate)
		}
	}
	made := int(addBodies.call(w.address, uintptr(unsafe.Pointer(&natives[0])), uintptr(len(natives))))
	for _, body := range bodies[:made] {
		if w.motions[body.ID] = body.Motion; body.Motion != Static {
			at, _ := slices.BinarySearch(w.moving, body.ID)
			w.moving = slices.Insert(w.moving, at, body.ID)
		}
	}
	if made < len(bodies) {
		return fmt.Errorf("the slot of body %#x is taken, or is past the limit of %d bodies", bodies[made].ID, MostBodies)
	}
	return nil
}

func (b *Body) native(origin mgl64.Vec3) nativeBody {
	const still, moving, queryOnly = 0, 1, 2
	layer := uint32(still)
	if b.QueryOnly {
		layer = queryOnly
	} else if b.Motion != Static || b.Roams {
		layer = moving
	}
	return nativeBody{
		b.Shape.address, b.Tags, b.ID, b.Motion, layer, b.Pose.native(origin),
		narrow(b.Velocity), narrow(b.Spin), float32(b.Mass), float32(b.Friction), float32(b.Bounce),
	}
}

func (b *nativeBody) usable() bool {
	return b.pose.usable() && usable(b.velocity[:]...) && usable(b.spin[:]...) && usable(b.friction, b.bounce) &&
		b.friction >= 0 && (b.motion != Dynamic || sized(b.mass)) && b.id>>31 == 0
}

// Remove removes a body that no constraint holds.
func (w *World) Remove(id BodyID) {
	if !w.accept(id, id != NoBody) {
		return
	}
	removeBody.call(w.address, uintptr(id))
	if at, found := slices.BinarySearch(w.moving, id); found {
		w.moving = slices.Delete(w.moving, at, at+1)
	}
	delete(w.motions, id)
}

// Place puts a body somewhere else at once, without waking it.
func (w *World) Place(id BodyID, pose Pose) {
	if native := pose.native(w.origin); w.accept(id, native.usable()) {
		placeBody.call(w.address, uintptr(id), uintptr(unsafe.Pointer(&native)))
	}
}

// Steer gives a kinematic body the velocity that brings it to a pose in some seconds.
func (w *World) Steer(id BodyID, target Pose, seconds float64) {
	if native, time := target.native(w.origin), float32(seconds); w.accept(id, native.usable() && sized(time) && w.motions[id] == Kinematic) {
		steerBody.call(w.address, uintptr(id), uintptr(unsafe.Pointer(&native)), uintptr(unsafe.Pointer(&time)))
	}
}

// Wake wakes a body, and keeps it from falling asleep for a while.
func (w *World) Wake(id BodyID) {
	if w.accept(id, true) && w.motions[id] != Static {
		wakeBody.call(w.address, uintptr(id))
	}
}

// WakeIn wakes the dynamic bodies that reach into a box.
func (w *World) WakeIn(low, high mgl64.Vec3) {
	corners := [2]vec{narrow(low.Sub(w.origin)), narrow(high.Sub(w.origin))}
	wakeIn.call(w.address, uintptr(unsafe.Pointer(&corners)))
}

// Push gives a dynamic body an impulse at a point. A sleeping one ignores it.
func (w *World) Push(id BodyID, impulse, point mgl64.Vec3) {
	if vectors := [2]vec{narrow(impulse), narrow(point.Sub(w.origin))}; w.accept(id, usable(vectors[0][:]...) && usable(vectors[1][:]...) && id != NoBody) {
		pushBody.call(w.address, uintptr(id), uintptr(unsafe.Pointer(&vectors)))
	}
}

// Buoy lifts and slows an awake body by what lies of it below a height. With a buoyancy of 2 it floats half under.
func (w *World) Buoy(id BodyID, surface, buoyancy, gravity, seconds float64) {
	numbers := [4]float32{float32(surface - w.origin[1]), float32(buoyancy), float32(gravity), float32(seconds)}
	if w.accept(id, usable(numbers[:]...) && w.motions[id] == Dynamic) {
		buoyBody.call(w.address, uintptr(id), uintptr(unsafe.Pointer(&numbers)))
	}
}

// Read returns the states of some bodies.
func (w *World) Read(ids ...BodyID) []State {
	states := make([]State, len(ids))
	if len(ids) == 0 || slices.ContainsFunc(ids, func(id BodyID) bool { return !w.accept(id, id != NoBody) }) {
		return states
	}
	natives := make([]nativeState, len(ids))
	readBodies.call(w.address, uintptr(unsafe.Pointer(&ids[0])), uintptr(len(ids)), uintptr(unsafe.Pointer(&natives[0])))
	for i, n := range natives {
		rotation := mgl64.Quat{W: float64(n.pose.rotation[3]), V: vec(n.pose.rotation[:3]).wide()}
		states[i] = State{
			Pose{n.pose.position.wide().Add(w.origin), rotation}, n.velocity.wide(), n.spin.wide(),
			n.center.wide().Add(w.origin), n.low.wide().Add(w.origin), n.high.wide().Add(w.origin),
		}
	}
	return states
}

// Awake returns the dynamic and kinematic bodies that are not asleep, in order.
func (w *World) Awake() []BodyID {
	var count uintptr
	first := awakeBodies.call(w.address, uintptr(unsafe.Pointer(&count)))
	awake := slices.Clone(unsafe.Slice(pointer[BodyID](first), count))
	slices.Sort(awake)
	return awake
}

// Step advances the world, under a gravity that pulls down.
func (w *World) Step(seconds, gravity float64) error {
	numbers := [2]float32{float32(seconds), float32(gravity)}
	if w.accept(NoBody, sized(numbers[0]) && usable(numbers[1])); w.refused != nil {
		return w.refused
	}
	if stepWorld.call(w.address, uintptr(unsafe.Pointer(&numbers)), substeps) != 0 {
		return fmt.Errorf("more bodies are touching than the limit of %d contacts allows", MostContacts)
	}
	return nil
}

// Save returns the state of the moving bodies, their contacts and the constraints. Static bodies add nothing.
func (w *World) Save() []byte {
	var size uintptr
	first := saveWorld.call(w.address, uintptr(unsafe.Pointer(unsafe.SliceData(w.moving))), uintptr(len(w.moving)), uintptr(unsafe.Pointer(&size)))
	return slices.Clone(unsafe.Slice(pointer[byte](first), size))
}

// Restore reads what Save wrote. After a failure the world is fit only to be closed.
func (w *World) Restore(saved []byte) error {
	ids, data := unsafe.SliceData(w.moving), unsafe.SliceData(saved)
	if restoreWorld.call(w.address, uintptr(unsafe.Pointer(ids)), uintptr(len(w.moving)), uintptr(unsafe.Pointer(data)), uintptr(len(saved))) == 0 {
		return errors.New("the saved physics is not that of these bodies")
	}
	for _, state := range w.Read(w.moving...) {
		if body := (Body{Shape: &Shape{}, Pose: state.Pose, Velocity: state.Velocity, Spin: state.Spin}); !new(body.native(w.origin)).usable() {
			return fmt.Errorf("in the saved physics, %w", ErrDegenerate)
		}
	}
	return nil
}
