package export

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// addModel puts a copy of a model's own tree below its object's node.
func (e *exporter) addModel(ctx context.Context, object *world.Object, node int) error {
	animator, err := animate.Object(object, e.assets)
	if err != nil {
		return err
	}
	model := &animator.Model
	if animator.Fit != mgl64.Ident4() {
		node = e.addNode(object.Label()+" (facing)", node, animator.Fit)
	}
	rigged := len(model.Clips) > 0 || slices.ContainsFunc(model.Parts, func(part mesh.Part) bool { return part.Skin != nil })
	if rigged {
		node = e.rigHolder(object, node)
	}
	first := len(e.model.Nodes)
	for _, own := range model.Nodes {
		if own.Parent += first; own.Parent < first {
			own.Parent, e.rigs[len(e.model.Nodes)] = node, rigged
		}
		e.model.Nodes = append(e.model.Nodes, own)
	}
	for _, light := range model.Lights {
		if light.Node, light.Intensity = light.Node+first, light.Intensity*object.ModelLights; light.Intensity > 0 {
			e.model.Lights = append(e.model.Lights, light)
		}
	}
	for _, camera := range model.Cameras {
		camera.Node += first
		e.model.Cameras = append(e.model.Cameras, camera)
	}
	e.addClips(object, model, animator.Gaits[rig.Idle], first)
	return e.addModelParts(ctx, object, model, first)
}

// rigHolder returns a node that keepRelief will leave in its place, since clips and joints rely on their parents.
func (e *exporter) rigHolder(object *world.Object, node int) int {
	for above := node; above >= 0; above = e.model.Nodes[above].Parent {
		if !even(e.model.Nodes[above].Local()) {
			holder := e.addNode(object.Label()+" (stretch)", node, mgl64.Ident4())
			e.rigs[holder] = true
			return holder
		}
	}
	return node
}

func (e *exporter) addModelParts(ctx context.Context, object *world.Object, model *mesh.Model, first int) error {
	records := map[string]*presentation.Object{}
	for _, record := range e.records[object.ID] {
		records[record.ID] = record
	}
	placed, variant := model.NodeMatrices("", 0), slices.Index(model.Variants, object.ModelVariant)+1
	matrix, skins := e.place.WorldMatrix(object.ID), map[*mesh.Skin]*mesh.Skin{}
	for i, part := range model.Parts {
		local := placed[part.Node]
		if part.Skin != nil {
			local = placed[part.Joints[0].Node].Mul4(part.Joints[0].InverseBind)
			if skins[part.Skin] == nil {
				skins[part.Skin] = &mesh.Skin{Name: part.Skin.Name, Joints: shifted(part.Skin.Joints, first)}
			}
			part.Skin, part.Joints = skins[part.Skin], shifted(part.Joints, first)
		}
		part.Node, part.Material = part.Node+first, part.MaterialIn(variant)
		// A part that is scaled to nothing has no record, but a clip may bring it back.
		if record := records[projection.PartID(object.ID, i)]; record == nil {
			e.model.Parts = append(e.model.Parts, part)
		} else if err := e.addDressed(ctx, part, object, record, matrix.Mul4(local)); err != nil {
			return err
		}
	}
	return nil
}

func shifted(joints []mesh.Joint, first int) []mesh.Joint {
	joints = slices.Clone(joints)
	for i := range joints {
		joints[i].Node += first
	}
	return joints
}

// addClips adds the clip that the object plays first, since that is the one that Blender shows.
func (e *exporter) addClips(object *world.Object, model *mesh.Model, played, first int) {
	clips := slices.Clone(model.Clips)
	if played > 0 {
		clips[0], clips[played] = clips[played], clips[0]
	}
	for _, clip := range clips {
		if e.clipNames[clip.Name] {
			clip.Name = object.ID + "/" + clip.Name
		}
		e.clipNames[clip.Name], clip.Tracks = true, slices.Clone(clip.Tracks)
		for i := range clip.Tracks {
			clip.Tracks[i].Node += first
		}
		e.model.Clips = append(e.model.Clips, clip)
	}
}
