package mesh

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"weak"
)

// The limits of a hashed mesh.
const (
	MaxHashedVertices  = 1 << 20
	MaxHashedTriangles = 1 << 21
	// MaxHashedBytes is the longest result of [Hashed.Bytes].
	MaxHashedBytes = headerBytes + MaxHashedVertices*vertexBytes + 3*MaxHashedTriangles*indexBytes

	headerBytes, vertexBytes, indexBytes = 4, 14 * 4, 4
	maxVertexValue                       = 1e9
)

// Hashed is a valid mesh that comes from no file, and is known by its content. Within a process, two that are
// equal are the same pointer.
type Hashed struct {
	hash string
	mesh *Mesh
}

// interned holds a weak.Pointer[Hashed] for each hash.
var interned sync.Map

// Intern checks a mesh and returns its Hashed, which shares its vertices and indices. Weights and tangents are left out.
func Intern(m *Mesh) (*Hashed, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	made := &Hashed{mesh: &Mesh{Vertices: m.Vertices, Indices: m.Indices, Bounds: BoundsOf(m.Vertices)}}
	sum := sha256.Sum256(made.Bytes())
	made.hash = hex.EncodeToString(sum[:])
	hash, pointer := made.hash, weak.Make(made)
	for {
		found, known := interned.LoadOrStore(hash, pointer)
		if !known {
			runtime.AddCleanup(made, func(hash string) { interned.CompareAndDelete(hash, pointer) }, hash)
			return made, nil
		}
		earlier, _ := found.(weak.Pointer[Hashed])
		if alive := earlier.Value(); alive != nil {
			return alive, nil
		}
		interned.CompareAndDelete(hash, found)
	}
}

func (m *Mesh) check() error {
	switch {
	case len(m.Vertices) > MaxHashedVertices:
		return fmt.Errorf("%d vertices are over the limit of %d", len(m.Vertices), MaxHashedVertices)
	case len(m.Indices) > 3*MaxHashedTriangles:
		return fmt.Errorf("%d triangles are over the limit of %d", len(m.Indices)/3, MaxHashedTriangles)
	case len(m.Indices) == 0:
		return errors.New("the mesh has no triangles")
	case len(m.Indices)%3 != 0:
		return fmt.Errorf("%d indices are not three for each triangle", len(m.Indices))
	}
	for i, index := range m.Indices {
		if int(index) >= len(m.Vertices) {
			return fmt.Errorf("index %d is %d, and there are only %d vertices", i, index, len(m.Vertices))
		}
	}
	for i := range m.Vertices {
		for _, value := range m.Vertices[i].values() {
			if !(math.Abs(float64(*value)) <= maxVertexValue) {
				return fmt.Errorf("vertex %d holds %v, which is not a number within ±%g", i, *value, maxVertexValue)
			}
		}
	}
	return nil
}

func (v *Vertex) values() [vertexBytes / 4]*float32 {
	return [...]*float32{
		&v.Position[0], &v.Position[1], &v.Position[2], &v.Normal[0], &v.Normal[1], &v.Normal[2],
		&v.UV[0][0], &v.UV[0][1], &v.UV[1][0], &v.UV[1][1], &v.Color[0], &v.Color[1], &v.Color[2], &v.Color[3],
	}
}

// Hash returns the SHA-256 of Bytes.
func (h *Hashed) Hash() string { return h.hash }

// Mesh returns the geometry. It is nil in a Hashed that UnmarshalText has read, which only names one.
func (h *Hashed) Mesh() *Mesh { return h.mesh }

// Equal reports whether both name the same content.
func (h *Hashed) Equal(other *Hashed) bool {
	return h == other || h != nil && other != nil && h.hash == other.hash
}

// Size returns the length of Bytes.
func (h *Hashed) Size() int {
	return headerBytes + len(h.mesh.Vertices)*vertexBytes + len(h.mesh.Indices)*indexBytes
}

// Bytes returns the number of vertices, the vertices and the indices, all little-endian.
func (h *Hashed) Bytes() []byte {
	data := binary.LittleEndian.AppendUint32(make([]byte, 0, h.Size()), uint32(len(h.mesh.Vertices)))
	for i := range h.mesh.Vertices {
		for _, value := range h.mesh.Vertices[i].values() {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(*value))
		}
	}
	for _, index := range h.mesh.Indices {
		data = binary.LittleEndian.AppendUint32(data, index)
	}
	return data
}

// ParseHashed reads what Bytes returns.
func ParseHashed(data []byte) (*Hashed, error) {
	next := func() (word uint32) {
		word, data = binary.LittleEndian.Uint32(data), data[4:]
		return word
	}
	if len(data) < headerBytes || len(data)%4 != 0 || len(data) > MaxHashedBytes {
		return nil, fmt.Errorf("%d bytes are not a mesh", len(data))
	}
	count := int(next())
	if count > len(data)/vertexBytes {
		return nil, errors.New("the mesh ends early")
	}
	m := Mesh{Vertices: make([]Vertex, count), Indices: make([]uint32, (len(data)-count*vertexBytes)/indexBytes)}
	for i := range m.Vertices {
		for _, value := range m.Vertices[i].values() {
			*value = math.Float32frombits(next())
		}
	}
	for i := range m.Indices {
		m.Indices[i] = next()
	}
	return Intern(&m)
}

// MarshalText writes the hash.
func (h *Hashed) MarshalText() ([]byte, error) { return []byte(h.hash), nil }

// UnmarshalText reads a hash into a new Hashed, which then has no mesh.
func (h *Hashed) UnmarshalText(text []byte) error {
	*h = Hashed{hash: string(text)}
	return nil
}
