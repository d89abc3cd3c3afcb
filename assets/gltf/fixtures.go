package gltf

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// At Atelier's exposure the sun is about 3, as it is in Blender's watts. Blender's files have it in lux, and Atelier's
// own say under lumensKey that they do too.
const (
	lumensPerWatt = 683
	lumensKey     = "lumensPerWatt"
)

// spotCore is the share of a spot's angle that the renderer lights fully, whatever a file's inner cone.
const spotCore = 0.7

var lightKinds = map[string]mesh.LightKind{"point": mesh.PointLight, "spot": mesh.SpotLight, "directional": mesh.SunLight}

// addFixtures adds the lights and cameras of the nodes that are drawn.
func (r *reader) addFixtures(model *mesh.Model, drawn []bool) error {
	taken := names{}
	for index, source := range r.doc.Nodes {
		at := r.order[index]
		if light := source.Extensions.Punctual.Light; light != nil && drawn[at] {
			stored, path, err := entry(r.doc.Extensions.Punctual.Lights, "extensions."+extensionLights+".lights", *light)
			if err != nil {
				return err
			}
			if _, known := lightKinds[stored.Type]; known {
				model.Lights = append(model.Lights, stored.convert(at))
				r.checkInnerCone(stored, path)
			} else {
				r.warn("%s is left out: its type %q is unknown", path, stored.Type)
			}
		}
		if source.Camera != nil && drawn[at] {
			stored, _, err := entry(r.doc.Cameras, "cameras", *source.Camera)
			if err != nil {
				return err
			}
			model.Cameras = append(model.Cameras, stored.convert(taken.unique(cmp.Or(stored.Name, source.Name, "Camera")), at))
		}
	}
	r.expose(model.Lights)
	return nil
}

// checkInnerCone warns of a spot that will look plainly harder or softer than it was made. Blender's default passes.
func (r *reader) checkInnerCone(l *light, path string) {
	const tolerance = 0.2
	outer := valueOr(l.Spot.Outer, math.Pi/4)
	if lightKinds[l.Type] == mesh.SpotLight && math.Abs(l.Spot.Inner-spotCore*outer) > tolerance*outer {
		r.warn("%s: the inner cone (Blend in Blender) is ignored; a spot fades from %.0f%% of its angle", path, 100*spotCore)
	}
}

// expose brings lights that were made for a physical camera to Atelier's exposure.
func (r *reader) expose(lights []mesh.Light) {
	const brightestUsual = 200
	extras, _ := r.doc.Asset.Extras.(map[string]any)
	if extras[lumensKey] != nil || slices.ContainsFunc(lights, func(l mesh.Light) bool { return l.Intensity > brightestUsual }) {
		for i := range lights {
			lights[i].Intensity /= lumensPerWatt
		}
	}
}

func (l *light) convert(node int) mesh.Light {
	lamp := mesh.Light{Node: node, Kind: lightKinds[l.Type], Intensity: max(valueOr(l.Intensity, 1), 0), Range: max(l.Range, 0)}
	for i, level := range valueOr(l.Color, [3]float64{1, 1, 1}) {
		lamp.Color[i] = mgl64.Clamp(level, 0, 1)
	}
	if lamp.Kind == mesh.SpotLight {
		lamp.Angle = mgl64.Clamp(mgl64.RadToDeg(valueOr(l.Spot.Outer, math.Pi/4)), 0.1, 90)
	}
	return lamp
}

func (c *camera) convert(name string, node int) mesh.Camera {
	if c.Type == "orthographic" {
		return mesh.Camera{Name: name, Node: node, Height: mgl64.Clamp(2*math.Abs(c.Orthographic.HalfHeight), 1e-3, 1e6)}
	}
	return mesh.Camera{Name: name, Node: node, FOV: mgl64.Clamp(mgl64.RadToDeg(c.Perspective.FOV), 1, 170)}
}
