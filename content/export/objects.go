package export

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

func (e *exporter) groupRecords(records []*presentation.Object) {
	e.records = map[string][]*presentation.Object{}
	for _, record := range records {
		id := e.projector.Effective(record).ID
		e.records[id] = append(e.records[id], record)
	}
}

func (e *exporter) addNode(name string, parent int, local mgl64.Mat4) int {
	e.model.Nodes = append(e.model.Nodes, mesh.Node{Name: name, Parent: parent, Matrix: &local})
	return len(e.model.Nodes) - 1
}

// addPart adds a part at a root of its own.
func (e *exporter) addPart(name string, geometry *mesh.Mesh, material *mesh.Material, matrix mgl64.Mat4) {
	e.model.Parts = append(e.model.Parts, mesh.Part{Mesh: geometry, Material: material, Node: e.addNode(name, -1, matrix)})
}

// addObject adds an object once, after its ancestors, and returns its node: -1 for a cut that has no children.
func (e *exporter) addObject(ctx context.Context, object *world.Object) (node int, err error) {
	if node, added := e.nodes[object.ID]; added {
		return node, nil
	}
	if err := ctx.Err(); err != nil || object.Cut && object.Light == nil && !e.hasChildren(object) {
		return -1, err
	}
	parent := -1
	if above := e.place.Objects.Get(object.Parent); above != nil {
		if parent, err = e.addObject(ctx, above); err != nil {
			return -1, err
		}
	}
	node = e.addNode(object.Label(), parent, object.Matrix())
	e.nodes[object.ID] = node
	if err := e.addContent(ctx, object, node); err != nil {
		return -1, fmt.Errorf("%s: %w", object.Label(), err)
	}
	e.done += len(e.records[object.ID])
	e.progress(e.done)
	return node, nil
}

func (e *exporter) hasChildren(object *world.Object) bool {
	for range e.place.Objects.Descendants(object.ID) {
		return true
	}
	return false
}

func (e *exporter) addContent(ctx context.Context, object *world.Object, node int) error {
	records := e.records[object.ID]
	for _, record := range records {
		if record.ID == object.ID && record.Light != nil {
			e.addLamp(object, node, record.Light)
		}
		if record.Mesh == (presentation.Mesh{}) || record.Mesh.Model.Path != "" {
			continue
		}
		geometry, matrix := projection.Geometry(record, e.assets)
		own := &mesh.Material{Color: [4]float32{1, 1, 1, 1}, DoubleSided: record.Mesh.TwoSided || record.Mesh.Shape == string(world.Plane)}
		if record.Material.Maps != nil {
			e.addMaps(own, &record.Material)
		}
		part := mesh.Part{Mesh: geometry, Material: own, Node: node}
		if err := e.addDressed(ctx, part, object, record, matrix); err != nil {
			return err
		}
	}
	if object.Drawn() && object.Model != "" && object.Built == nil && len(records) > 0 {
		return e.addModel(ctx, object, node)
	}
	return nil
}

// addDressed adds a part with its record's material and recipe. The matrix says where it stands.
func (e *exporter) addDressed(ctx context.Context, part mesh.Part, object *world.Object, record *presentation.Object, matrix mgl64.Mat4) (err error) {
	material := e.objectMaterial(*part.Material, record)
	e.dropDamaged(material, record.Mesh.Model.Path)
	if record.Material.Recipe != "" && record.Water == nil && len(part.Mesh.Indices) > 0 {
		if part.Mesh, material, err = e.baked(ctx, record, part.Mesh, matrix, material); err != nil {
			return err
		}
	}
	if material.Unlit && !material.ColorMap.Aligned(material.EmissionMap) {
		e.warn("an unlit material's emission is left out, since its map has other UVs than the colour's")
	}
	if material.Name == "" {
		e.materialNames[*material] = cmp.Or(e.materialNames[*material], object.Label())
		material.Name = e.materialNames[*material]
	}
	part.Material = material
	e.model.Parts = append(e.model.Parts, part)
	return nil
}

// downwards turns a light's −Z, along which glTF's shine, to the −Y of Atelier's.
var downwards = mgl64.HomogRotate3DX(-math.Pi / 2)

func (e *exporter) addLamp(object *world.Object, node int, light *presentation.Light) {
	if object.Drawn() || e.hasChildren(object) {
		node = e.addNode(object.Label()+" light", node, downwards)
	} else {
		e.model.Nodes[node].Matrix = new(object.Matrix().Mul4(downwards))
	}
	lamp := mesh.Light{Node: node, Color: widened(light.Color), Intensity: float64(light.Intensity), Range: float64(light.Range), Angle: float64(light.Angle)}
	if light.Directional {
		lamp.Kind, lamp.Range = mesh.SunLight, 0
	} else if light.Angle > 0 {
		lamp.Kind = mesh.SpotLight
	}
	e.model.Lights = append(e.model.Lights, lamp)
}

func (e *exporter) addSun(sky presentation.Sky) {
	if sky.SunIntensity > 0 && sky.SunElevation > 0 {
		turn := mgl64.HomogRotate3DY(mgl64.DegToRad(180 - float64(sky.SunAzimuth))).Mul4(mgl64.HomogRotate3DX(-mgl64.DegToRad(float64(sky.SunElevation))))
		sun := mesh.Light{Node: e.addNode("Sun", -1, turn), Kind: mesh.SunLight, Color: widened(sky.SunColor), Intensity: float64(sky.SunIntensity)}
		e.model.Lights = append(e.model.Lights, sun)
	}
}

func widened(color presentation.RGB) [3]float64 {
	return [3]float64{float64(color[0]), float64(color[1]), float64(color[2])}
}
