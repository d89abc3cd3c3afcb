package projection

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// modelLighting keeps the lights of models within what the place's own lamps leave of the budget.
type modelLighting struct {
	// lamps counts the records of each object whose model has lights; used is their sum.
	lamps      map[string]int
	used, room int
	// short is the objects that have lights without room.
	short map[string]bool
}

func (l *modelLighting) release(id string) {
	l.used -= l.lamps[id]
	delete(l.lamps, id)
	delete(l.short, id)
}

// enqueueLit shares the room out again after an edit that may have changed who gets it.
func (w *pass) enqueueLit(edited bool) {
	l := &w.lighting
	if edited {
		l.room = limitsOf(w.place.Budget).Lights - w.place.Usage().Lights
	}
	if edited && (len(l.short) > 0 || l.used > l.room) {
		for _, id := range slices.Sorted(maps.Keys(l.lamps)) {
			w.enqueue(id)
		}
	}
}

// modelLamps returns a record for each of a model's lights, the brightest first, while there is room.
func (w *pass) modelLamps(object *world.Object, model *rig.Rig, layers []mesh.ClipLayer, base presentation.Object, matrix mgl64.Mat4) (records []*presentation.Object) {
	if len(model.Lights) == 0 || object.ModelLights == 0 {
		return nil
	}
	nodes, lights := model.Matrices(layers), slices.Clone(model.Lights)
	slices.SortStableFunc(lights, func(a, b mesh.Light) int { return cmp.Compare(b.Intensity, a.Intensity) })
	for i, light := range lights {
		record := &presentation.Object{
			ID: base.ID + partSeparator + "light" + strconv.Itoa(i), Owner: base.Owner, Motion: base.Motion, Pivot: base.Pivot,
			Matrix: lampMatrix(matrix.Mul4(nodes[light.Node])), Light: modelLamp(light, object),
		}
		if record.Matrix.Check() != nil || light.Intensity == 0 {
			continue
		}
		if w.lighting.used >= w.lighting.room {
			w.lighting.short[object.ID] = true
			w.problems.objects[object.ID] = "has lights that are off: the " + string(w.place.Budget) + " budget has no room for them"
			break
		}
		records = append(records, record)
		w.lighting.used++
	}
	w.lighting.lamps[object.ID] = len(records)
	return records
}

// lampMatrix turns a node that shines along its −Z into a record that shines along its −Y.
func lampMatrix(node mgl64.Mat4) presentation.Matrix {
	turn := mgl64.QuatBetweenVectors(mgl64.Vec3{0, 1, 0}, node.Col(2).Vec3()).Mat4()
	turn.SetCol(3, node.Col(3))
	return presentation.Matrix(turn)
}

func modelLamp(light mesh.Light, object *world.Object) *presentation.Light {
	// A light with no range ends where it gives a three-hundredth of the sun's light.
	const faintest, brightest, farthest = 0.01, 1e5, 1000
	intensity := min(light.Intensity*object.ModelLights, brightest)
	return &presentation.Light{
		Color:     presentation.RGB{float32(light.Color[0]), float32(light.Color[1]), float32(light.Color[2])},
		Intensity: float32(intensity), Range: float32(mgl64.Clamp(cmp.Or(light.Range, math.Sqrt(intensity/faintest)), 0.1, farthest)),
		Angle: float32(min(light.Angle, 89)), Shadows: object.CastShadow, Directional: light.Kind == mesh.SunLight,
	}
}

// ModelCamera is a camera in a model's file, as it stands in a place.
type ModelCamera struct {
	Name string
	presentation.Camera
}

// ModelCameras returns the cameras of a place's models at some time. Their roll is lost. A name that is taken
// already gets its object's ID before it.
func ModelCameras(place *world.Place, assets Library, seconds float64) (cameras []ModelCamera) {
	taken := map[string]bool{}
	for object := range place.Objects.All() {
		if object.Model == "" {
			continue
		}
		model, err := animate.Object(object, assets)
		if err != nil || len(model.Cameras) == 0 {
			continue
		}
		nodes, matrix := model.Matrices(model.Base(rig.Gait{}, seconds)), place.WorldMatrix(object.ID).Mul4(model.Fit)
		for _, own := range model.Cameras {
			name, node := own.Name, matrix.Mul4(nodes[own.Node])
			if taken[name] {
				name = object.ID + "/" + name
			}
			if aimed := lampMatrix(node); aimed.Check() == nil {
				cameras, taken[name] = append(cameras, ModelCamera{name, cameraAt(own, node, matrix)}), true
			}
		}
	}
	return cameras
}

// cameraAt aims a camera at the point of its axis that is nearest to its model's origin, to orbit about.
func cameraAt(own mesh.Camera, node, object mgl64.Mat4) presentation.Camera {
	eye, forward := node.Col(3).Vec3(), node.Col(2).Vec3().Normalize().Mul(-1)
	distance := max(object.Col(3).Vec3().Sub(eye).Dot(forward), 1)
	camera := presentation.Camera{Eye: presentation.Vec3(eye), Target: presentation.Vec3(eye.Add(forward.Mul(distance))), FOV: own.FOV}
	if camera.Orthographic = own.FOV == 0; camera.Orthographic {
		camera.FOV = mgl64.Clamp(2*mgl64.RadToDeg(math.Atan2(own.Height*mgl64.ExtractMaxScale(object)/2, distance)), 1, 170)
	}
	return camera
}
