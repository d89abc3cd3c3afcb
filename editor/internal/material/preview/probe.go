package preview

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// Incoming returns what a recipe is told of an object's own surface, or of a plain white one for nil.
func Incoming(object *world.Object) surface.Inputs {
	in := surface.DefaultInputs()
	if object != nil {
		material := object.Material
		in.Color, in.Emission = narrow(material.Color.Linear()), narrow(mgl64.Vec3(material.Emission.Linear()).Mul(material.Glow))
		roughness, metalness := material.ShapeFactors()
		in.Roughness, in.Metalness, in.Alpha = float32(roughness), float32(metalness), float32(material.Opacity)
	}
	return in
}

// Material returns an incoming surface as the material that a bake starts from.
func Material(in surface.Inputs) *mesh.Material {
	material := mesh.DefaultMaterial()
	material.Color = [4]float32{in.Color[0], in.Color[1], in.Color[2], in.Alpha}
	material.Emission, material.Roughness, material.Metalness = in.Emission, in.Roughness, in.Metalness
	return material
}

// inputsAt returns what one of a scene's recipes is told at a point of the picture, given from −1 to 1 with Y up,
// or nil where nothing wears it.
func inputsAt(scene *presentation.Scene, recipe string, view presentation.View, assets projection.Library, x, y float64) *surface.Inputs {
	right, up, forward := view.Camera.Basis()
	reach := math.Tan(mgl64.DegToRad(view.Camera.FOV) / 2)
	aspect := float64(view.Width) / float64(view.Height)
	ray := mgl64.Vec3(forward).Add(mgl64.Vec3(right).Mul(x * reach * aspect)).Add(mgl64.Vec3(up).Mul(y * reach)).Normalize()

	var found *surface.Inputs
	nearest := math.Inf(1)
	for _, record := range scene.Objects() {
		if record.Material.Recipe != recipe {
			continue
		}
		geometry, matrix := projection.Geometry(record, assets)
		if geometry == nil {
			continue
		}
		toLocal := matrix.Inv()
		hit, ok := geometry.Raycast(mgl64.TransformCoordinate(mgl64.Vec3(view.Camera.Eye), toLocal), mgl64.TransformNormal(ray, toLocal))
		if !ok || hit.Distance >= nearest {
			continue
		}
		m := record.Material
		nearest, found = hit.Distance, &surface.Inputs{
			LocalPosition: narrow(hit.Position), WorldPosition: narrow(mgl64.TransformCoordinate(hit.Position, matrix)),
			LocalNormal: narrow(hit.Normal), Normal: narrow(mgl64.TransformNormal(hit.Normal, toLocal.Transpose()).Normalize()),
			View: narrow(ray.Mul(-1)), UV: narrow(hit.UV.Vec3(0)),
			Size:  narrow(mgl64.Vec3{matrix.Col(0).Len(), matrix.Col(1).Len(), matrix.Col(2).Len()}),
			Color: m.Color, Emission: m.Emission, Roughness: m.Roughness, Metalness: m.Metalness, Alpha: m.Opacity,
		}
	}
	return found
}

func narrow(v [3]float64) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
