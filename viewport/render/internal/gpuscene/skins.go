package gpuscene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

// Skins is what pose.wgsl needs to write the palettes of the records that have a mix.
type Skins struct {
	// Rigs holds nodes, joints and the clips that have been played. Jobs has an entry for each record, and Layers their mixes.
	Rigs, Jobs, Layers wgpu.Buffer

	records Set
	packed  map[*rig.Rig]*packedRig
	words   []uint32
	sent    int
	jobs    []poseJob
	layers  []poseLayer
}

// packedRig has addresses in words. A clip's or a part's is 0 until it is needed.
type packedRig struct {
	nodes        uint32
	clips, parts []uint32
	used         bool
}

// poseJob is pose.wgsl's Job.
type poseJob struct{ nodes, joints, jointCount, palette, firstLayer, layerCount uint32 }

// poseLayer is pose.wgsl's Layer.
type poseLayer struct {
	rootShift          [3]float32
	rootKept           float32
	root               int32
	clip               uint32
	time, weight       float32
	maskFirst, maskEnd uint32
	outside, _         uint32
}

// Count returns how many records have a mix.
func (s *Skins) Count() int { return len(s.records) }

// JobsPerRow is the width of pose.wgsl's grid.
const JobsPerRow = 64

// Upload sends the device this frame's jobs, and returns the rows of them. Spare jobs in the last have no joints.
func (s *Skins) Upload(gpu *gpushared.Device) (rows int) {
	s.forgetUnused()
	s.jobs, s.layers = s.jobs[:0], append(s.layers[:0], poseLayer{})
	for record := range s.records {
		s.addJob(record)
	}
	rows = (len(s.jobs) + JobsPerRow - 1) / JobsPerRow
	s.jobs = append(s.jobs, make([]poseJob, rows*JobsPerRow-len(s.jobs))...)
	if s.sent != len(s.words) {
		gpu.Fill(&s.Rigs, wgpu.Storage, wgpu.Bytes(s.words))
		s.sent = len(s.words)
	}
	gpu.Fill(&s.Jobs, wgpu.Storage, wgpu.Bytes(s.jobs))
	gpu.Fill(&s.Layers, wgpu.Storage, wgpu.Bytes(s.layers))
	return rows
}

// forgetUnused starts afresh if the last frame had no use for some rig.
func (s *Skins) forgetUnused() {
	for _, packed := range s.packed {
		if !packed.used {
			s.packed = nil
		}
		packed.used = false
	}
	if s.packed == nil {
		s.packed, s.words, s.sent = map[*rig.Rig]*packedRig{}, []uint32{0}, 0
	}
}

func (s *Skins) addJob(record *Record) {
	r, part := record.Batch.Geometry.Rig.Rig, record.Mesh.Part
	packed := s.packed[r]
	if packed == nil {
		packed = &packedRig{nodes: s.packNodes(r), clips: make([]uint32, len(r.Clips)), parts: make([]uint32, len(r.Parts))}
		s.packed[r] = packed
	}
	if packed.used = true; packed.parts[part] == 0 {
		packed.parts[part] = s.packJoints(r.Parts[part].Joints)
	}
	joints := len(r.Parts[part].Joints)
	s.jobs = append(s.jobs, poseJob{
		nodes: packed.nodes, joints: packed.parts[part], jointCount: uint32(joints), palette: uint32(record.skin.at + record.skin.length - 3*joints),
		firstLayer: uint32(len(s.layers)), layerCount: uint32(len(record.Mix.Layers)),
	})
	for _, layer := range record.Mix.Layers {
		masked, outside := r.Masked(layer.Mask)
		root, kept, shift := r.RootCorrection(layer)
		entry := poseLayer{
			rootShift: [3]float32{float32(shift[0]), float32(shift[1]), float32(shift[2])}, rootKept: float32(kept), root: int32(root),
			time: float32(r.Moment(layer)), weight: float32(layer.Weight),
			maskFirst: uint32(masked.First), maskEnd: uint32(masked.End), outside: uint32(oneIf(outside)),
		}
		if r.Has(layer.Clip) {
			if packed.clips[layer.Clip] == 0 {
				packed.clips[layer.Clip] = s.packClip(r.Clips[layer.Clip], len(r.Nodes))
			}
			entry.clip = packed.clips[layer.Clip]
		}
		s.layers = append(s.layers, entry)
	}
}

func (s *Skins) floats(values ...float64) {
	for _, value := range values {
		s.words = append(s.words, math.Float32bits(float32(value)))
	}
}

func (s *Skins) rows(m mgl64.Mat4) {
	transposed := m.Transpose()
	s.floats(transposed[:12]...)
}

// packNodes gives each node 15 words: its parent, its number, whether it is a matrix, and three vectors of its rest pose.
func (s *Skins) packNodes(r *rig.Rig) (at uint32) {
	at = uint32(len(s.words))
	for i, node := range r.Nodes {
		if s.words = append(s.words, uint32(int32(node.Parent)), uint32(r.Span(i).First), uint32(oneIf(node.Matrix != nil))); node.Matrix != nil {
			s.rows(*node.Matrix)
			continue
		}
		t, q, size := node.Translation, node.Rotation, node.Scale
		s.floats(t[0], t[1], t[2], 0, q.V[0], q.V[1], q.V[2], q.W, size[0], size[1], size[2], 0)
	}
	return at
}

// packJoints gives each joint 13 words: its node, and the rows of its inverse bind matrix.
func (s *Skins) packJoints(joints []mesh.Joint) (at uint32) {
	at = uint32(len(s.words))
	for _, joint := range joints {
		s.words = append(s.words, uint32(joint.Node))
		s.rows(joint.InverseBind)
	}
	return at
}

// packClip writes the addresses of each node's three tracks, and then the tracks: a count, an interpolation, times and values.
func (s *Skins) packClip(clip mesh.Clip, nodes int) (at uint32) {
	at, s.words = uint32(len(s.words)), append(s.words, make([]uint32, 3*nodes)...)
	for _, track := range clip.Tracks {
		if track.Property == mesh.Weight {
			continue
		}
		s.words[int(at)+3*track.Node+int(track.Property)] = uint32(len(s.words))
		s.words = append(s.words, uint32(len(track.Times)), uint32(track.Interpolation))
		s.floats(track.Times...)
		for _, value := range track.Values {
			s.floats(value[:]...)
		}
	}
	return at
}

func (s *Skins) release() {
	s.Rigs.Release()
	s.Jobs.Release()
	s.Layers.Release()
}
