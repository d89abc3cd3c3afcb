// Package character builds the people that ship: four outfits on one skeleton, with one set of clips. As in glTF, they face +Z.
package character

import (
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

type vec = mgl64.Vec3

// Height is how tall they are meant to stand, in metres.
const Height = 1.7

// Traveler is the path of the character that a traveler has by default.
const Traveler = string(world.TravelerModel)

var (
	clips  = sync.OnceValue(makeClips)
	models = map[world.AssetPath]func() *mesh.Model{
		world.TravelerModel: dressed(traveler), world.VillagerModel: dressed(villager), world.GuardModel: dressed(guard), world.GuideModel: dressed(guide),
	}
)

// Model returns a built-in character, and what stands for the hash of its file.
func Model(path string) (model *mesh.Model, hash string, builtIn bool) {
	if build := models[world.AssetPath(path)]; build != nil {
		return build(), path, true
	}
	return nil, "", false
}

// The bones. Those of the right side follow those of the left.
const (
	hips = iota
	spine
	chest
	neck
	head
	upperArm
	_
	forearm
	_
	hand
	_
	thigh
	_
	shin
	_
	foot
	_
	boneCount
)

type bone struct {
	name   string
	parent int
	at     vec
}

// legBone is the length of a thigh and of a shin, and ankle the height of that joint.
const legBone, ankle = 0.35, 0.1

var skeleton = func() []bone {
	bones := []bone{
		{"Hips", -1, vec{0, 0.83, 0}}, {"Spine", hips, vec{0, 0.92, 0}}, {"Chest", spine, vec{0, 1.06, 0}},
		{"Neck", chest, vec{0, 1.25, 0}}, {"Head", neck, vec{0, 1.32, 0}},
	}
	for _, left := range []bone{
		{"UpperArm", chest, vec{0.185, 1.19, 0}}, {"Forearm", upperArm, vec{0.235, 0.985, 0}}, {"Hand", forearm, vec{0.27, 0.79, 0}},
		{"Thigh", hips, vec{0.09, ankle + 2*legBone, 0}}, {"Shin", thigh, vec{0.09, ankle + legBone, 0}}, {"Foot", shin, vec{0.09, ankle, 0}},
	} {
		right := bone{left.name + ".R", left.parent, vec{-left.at[0], left.at[1], left.at[2]}}
		if left.name += ".L"; left.parent >= upperArm {
			right.parent++
		}
		bones = append(bones, left, right)
	}
	return bones
}()

// sign is +1 for side 0, the left, and -1 for side 1.
func sign(side int) float64 { return float64(1 - 2*side) }

func dressed(outfit func(*figure)) func() *mesh.Model {
	return sync.OnceValue(func() *mesh.Model {
		model, skin := &mesh.Model{Clips: clips()}, &mesh.Skin{Name: "Skeleton"}
		for i, b := range skeleton {
			node := mesh.Node{Name: b.name, Parent: b.parent, Translation: b.at, Rotation: mgl64.QuatIdent(), Scale: vec{1, 1, 1}}
			if b.parent >= 0 {
				node.Translation = b.at.Sub(skeleton[b.parent].at)
			}
			model.Nodes, skin.Joints = append(model.Nodes, node), append(skin.Joints, mesh.Joint{Node: i, InverseBind: mgl64.Translate3D(b.at.Mul(-1).Elem())})
		}
		model.Nodes = append(model.Nodes, mesh.Node{Name: "Figure", Parent: -1, Rotation: mgl64.QuatIdent(), Scale: vec{1, 1, 1}})
		f := &figure{}
		outfit(f)
		for _, part := range []struct {
			name, material string
			surface        *surface
		}{{"Coat", "Tint", &f.coat}, {"Body", "Body", &f.body}} {
			material := mesh.DefaultMaterial()
			material.Name, material.Roughness, material.Metalness = part.material, 0.82, 0
			model.Parts = append(model.Parts, mesh.Part{Name: part.name, Mesh: part.surface.finish(), Material: material, Node: boneCount, Joints: skin.Joints, Skin: skin})
		}
		return model
	})
}
