// Package mesh holds geometry: the built-in shapes, and imported models with their materials and clips.
// Values are shared, so nothing changes them once built.
package mesh

// Mesh is an indexed triangle list, wound counter-clockwise.
type Mesh struct {
	Vertices []Vertex
	// Weights has one entry per vertex of a skinned mesh, and is nil otherwise.
	Weights []Weights
	// MoreWeights continues Weights if some vertex has more than four joints, and is nil otherwise.
	MoreWeights []Weights
	// Tangents has one entry per vertex of a mesh that came with them, and is nil otherwise. As in glTF, XYZ
	// follows u, and W is the sign that makes cross(normal, tangent) point up a normal map.
	Tangents [][4]float32
	Indices  []uint32
	// Lines holds two indices for each segment, and Points one for each point. They are drawn, but nothing meets them.
	Lines, Points []uint32
	Bounds        Bounds
	// Targets lists the morph targets. Offsets then has one entry per vertex, and is nil otherwise.
	Targets []Target
	Offsets [][]Offset
}

// Empty reports whether the mesh has nothing to draw.
func (m *Mesh) Empty() bool { return len(m.Indices)+len(m.Lines)+len(m.Points) == 0 }

// Vertex is laid out as the GPU reads it. UV (0, 0) is an image's top left corner; Color is linear.
type Vertex struct {
	Position [3]float32
	Normal   [3]float32
	UV       [2][2]float32
	Color    [4]float32
}

// MaxSway is the most that the wind moves a vertex, in metres.
const MaxSway = 1

// swayMark is a second V coordinate that no chart has. It says that the second U is metres of sway.
const swayMark = -1

// SetSway has the wind move a vertex of a built mesh by some metres. That takes the place of its second UV.
func (v *Vertex) SetSway(metres float32) {
	v.UV[1] = [2]float32{min(max(metres, 0), MaxSway), swayMark}
}

// Sway returns the most that the wind moves a vertex of a built mesh.
func (m *Mesh) Sway() (metres float32) {
	for i := range m.Vertices {
		if uv := m.Vertices[i].UV[1]; uv[1] == swayMark {
			metres = max(metres, uv[0])
		}
	}
	return metres
}

// Weights binds a vertex to up to four entries of its part's palette. With its MoreWeights, the weights sum to 1.
type Weights struct {
	Joints  [4]uint16
	Weights [4]float32
}
