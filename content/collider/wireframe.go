package collider

import "github.com/go-gl/mathgl/mgl64"

// Wireframe returns the edges of some pieces, or an even sample of them where there are more than most.
func Wireframe(pieces []Piece, most int) (edges [][2]mgl64.Vec3) {
	total := 0
	for _, p := range pieces {
		total += len(p.Form.edges())
	}
	owed := 0
	for _, p := range pieces {
		for _, edge := range p.Form.edges() {
			if owed += min(most, total); owed >= total {
				owed -= total
				edges = append(edges, [2]mgl64.Vec3{Apply(p.Matrix, p.Form.point(edge[0])), Apply(p.Matrix, p.Form.point(edge[1]))})
			}
		}
	}
	return edges
}
