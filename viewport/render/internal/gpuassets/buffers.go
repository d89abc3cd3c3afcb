package gpuassets

import (
	"slices"
	"unsafe"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/lod"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// MeshBuffers is a mesh on the device.
type MeshBuffers struct {
	Levels []lod.Level
	Bounds mesh.Bounds
	// Source is the mesh that was uploaded.
	Source *mesh.Mesh
	// pieces has one entry, unless the mesh is too large for one buffer. Levels applies to each of them.
	pieces []piece
	// targets holds the morph targets, unless there are none or the mesh is in pieces.
	targets wgpu.Buffer
}

type piece struct{ vertices, indices, weights, tangents wgpu.Buffer }

func (b *MeshBuffers) free() {
	b.targets.Release()
	for _, p := range b.pieces {
		p.vertices.Release()
		p.indices.Release()
		p.weights.Release()
		p.tangents.Release()
	}
}

// upload takes the vertices and indices from a chain, and the rest from its mesh.
func (s *Store) upload(m *mesh.Mesh, chain lod.Chain) (*MeshBuffers, error) {
	buffers := &MeshBuffers{Levels: chain.Levels, Bounds: mesh.BoundsOf(chain.Vertices), Source: m}
	err := s.gpu.Catch(func() {
		if max(len(wgpu.Bytes(chain.Vertices)), len(wgpu.Bytes(chain.Indices))) <= s.gpu.MaxBufferSize {
			whole := *m
			whole.Vertices, whole.Indices = chain.Vertices, chain.Indices
			if buffers.pieces = []piece{s.uploadPiece(&whole)}; len(m.Targets) > 0 {
				buffers.targets = s.gpu.Upload(wgpu.Storage, wgpu.Bytes(packTargets(m.Offsets)))
			}
		} else {
			s.uploadSplit(m, buffers)
		}
	})
	if err != nil {
		buffers.free()
		return nil, err
	}
	return buffers, nil
}

// uploadSplit cuts a mesh into pieces with equal numbers of indices, so that one set of draw arguments serves
// them all. It has no coarser levels.
func (s *Store) uploadSplit(m *mesh.Mesh, into *MeshBuffers) {
	// A piece fits even if none of its triangles share a vertex.
	triangles, most := len(m.Indices)/3, s.gpu.MaxBufferSize/(3*int(unsafe.Sizeof(mesh.Vertex{})))
	pieces := (triangles + most - 1) / most
	count := 3 * ((triangles + pieces - 1) / pieces)
	into.Levels = []lod.Level{{Count: count}}
	for indices := range slices.Chunk(m.Indices, count) {
		part := m.Subset(indices)
		// The padding makes triangles with no area.
		part.Indices = append(part.Indices, make([]uint32, count-len(indices))...)
		into.pieces = append(into.pieces, s.uploadPiece(part))
	}
}

func (s *Store) uploadPiece(m *mesh.Mesh) piece {
	p := piece{vertices: s.gpu.Upload(wgpu.Vertices|wgpu.Storage, wgpu.Bytes(m.Vertices)), indices: s.gpu.Upload(wgpu.Indices|wgpu.Storage, wgpu.Bytes(m.Indices))}
	if len(m.MoreWeights) > 0 {
		p.weights = s.gpu.Upload(wgpu.Vertices|wgpu.Storage, wgpu.Bytes(packWeights(m)))
	} else if len(m.Weights) > 0 {
		p.weights = s.gpu.Upload(wgpu.Vertices|wgpu.Storage, wgpu.Bytes(m.Weights))
	}
	if len(m.Tangents) > 0 {
		p.tangents = s.gpu.Upload(wgpu.Vertices|wgpu.Storage, wgpu.Bytes(m.Tangents))
	}
	return p
}

// BufferSetter takes a mesh's buffers, as a render pass does.
type BufferSetter interface {
	SetVertices(slot int, buffer wgpu.Buffer)
	SetIndices(buffer wgpu.Buffer)
}

// Bindable reports whether a shader that may bind some bytes at once can read the whole mesh.
func (b *MeshBuffers) Bindable(limit int) bool {
	return len(b.pieces) == 1 && max(b.pieces[0].vertices.Size, b.pieces[0].indices.Size) <= limit
}

// SetBuffers readies a pass for any number of calls of Draw.
func (g *Geometry) SetBuffers(pass BufferSetter) { g.setPiece(pass, &g.pieces[0]) }

// Draw calls draw for each piece of the mesh, with that piece's buffers set.
func (g *Geometry) Draw(pass wgpu.RenderPass, draw func()) {
	for i := range g.pieces {
		if len(g.pieces) > 1 {
			g.setPiece(pass, &g.pieces[i])
		}
		draw()
	}
}

func (g *Geometry) setPiece(pass BufferSetter, p *piece) {
	pass.SetVertices(gpushared.VertexSlot, p.vertices)
	pass.SetIndices(p.indices)
	if g.Features.Has(shader.Skinned) {
		pass.SetVertices(gpushared.WeightSlot, p.weights)
	}
	if g.Features.Has(shader.Tangents) {
		pass.SetVertices(gpushared.TangentSlot(g.Features), p.tangents)
	}
}
