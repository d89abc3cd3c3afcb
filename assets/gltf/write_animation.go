package gltf

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// rigOf returns the skin of a node's parts, or nil if they are rigid.
func rigOf(parts []mesh.Part) (rig *mesh.Skin) {
	for _, part := range parts {
		if part.Skin != nil {
			return part.Skin
		}
		for _, joint := range part.Joints {
			if rig == nil {
				rig = &mesh.Skin{}
			}
			if !slices.Contains(rig.Joints, joint) {
				rig.Joints = append(rig.Joints, joint)
			}
		}
	}
	return rig
}

// jointsIn returns where each joint of a palette lies in its skin.
func jointsIn(rig *mesh.Skin, palette []mesh.Joint) (places []uint16) {
	for _, joint := range palette {
		places = append(places, uint16(slices.Index(rig.Joints, joint)))
	}
	return places
}

func (w *writer) skin(rig *mesh.Skin) int {
	stored := skin{Name: rig.Name}
	for _, joint := range rig.Joints {
		stored.Joints = append(stored.Joints, joint.Node)
	}
	stored.InverseBinds = new(w.floats("MAT4", len(rig.Joints), 0, func(i int) []float32 { return narrowed(rig.Joints[i].InverseBind[:]) }))
	return add(&w.doc.Skins, stored)
}

func narrowed(wide []float64) []float32 {
	numbers := make([]float32, len(wide))
	for i, number := range wide {
		numbers[i] = float32(number)
	}
	return numbers
}

// weights writes one set of four joints a vertex.
func (w *writer) weights(set []mesh.Weights, places []uint16) (joints, shares *int) {
	if set == nil || places == nil {
		return nil, nil
	}
	var data []byte
	for _, bound := range set {
		for k, joint := range bound.Joints {
			if joint = places[joint]; bound.Weights[k] == 0 {
				joint = 0
			}
			data = little.AppendUint16(data, joint)
		}
	}
	stored := accessor{BufferView: new(w.view(data, targetVertices)), ComponentType: typeUint16, Count: len(set), Type: "VEC4"}
	return new(add(&w.doc.Accessors, stored)), new(w.floats("VEC4", len(set), targetVertices, func(i int) []float32 { return set[i].Weights[:] }))
}

// target writes a morph target, which is empty if the mesh lacks it.
func (w *writer) target(shape *mesh.Mesh, index int) attributes {
	moves := make([]mesh.Vertex, len(shape.Vertices))
	for i, offsets := range shape.Offsets {
		if at := slices.IndexFunc(offsets, func(o mesh.Offset) bool { return int(o.Target) == index }); at >= 0 {
			moves[i].Position, moves[i].Normal = offsets[at].Position, offsets[at].Normal
		}
	}
	return attributes{Position: w.positions(moves), Normal: new(w.floats("VEC3", len(moves), targetVertices, func(i int) []float32 { return moves[i].Normal[:] }))}
}

// keyList identifies a track's times or values, which the copies of a model share.
type keyList struct {
	times  *float64
	values *mgl64.Vec4
	length int
}

func (w *writer) clip(clip mesh.Clip) {
	stored := animation{Name: clip.Name}
	for rest := clip.Tracks; len(rest) > 0; {
		// The tracks of a node's morph targets follow each other, and are one channel.
		track, count := rest[0], 1
		for track.Property == mesh.Weight && count < len(rest) && rest[count].Property == mesh.Weight && rest[count].Target == count {
			count++
		}
		keys := animationSampler{Input: w.times(track.Times), Output: w.values(rest[:count]), Interpolation: keyOf(interpolations, track.Interpolation)}
		link := channel{Sampler: add(&stored.Samplers, keys)}
		link.Target.Node, link.Target.Path = &track.Node, keyOf(properties, track.Property)
		stored.Channels, rest = append(stored.Channels, link), rest[count:]
	}
	if len(stored.Channels) > 0 {
		add(&w.doc.Animations, stored)
	}
}

func (w *writer) times(times []float64) int {
	return w.keys.once(keyList{times: &times[0], length: len(times)}, func() int {
		index := w.floats("SCALAR", len(times), 0, func(i int) []float32 { return narrowed(times[i : i+1]) })
		w.doc.Accessors[index].Min, w.doc.Accessors[index].Max = times[:1], times[len(times)-1:]
		return index
	})
}

func (w *writer) values(tracks []mesh.Track) int {
	kind, count := valueTypes[tracks[0].Property], len(tracks)*len(tracks[0].Values)
	return w.keys.once(keyList{values: &tracks[0].Values[0], length: count}, func() int {
		return w.floats(kind, count, 0, func(i int) []float32 { return narrowed(tracks[i%len(tracks)].Values[i/len(tracks)][:widths[kind]]) })
	})
}
