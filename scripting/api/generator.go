package api

// Generate is the function that a generator exports.
const Generate = "generate"

// The budgets of one run of a generator, beside the limits on its product.
const (
	GeneratorSteps = 40_000_000
	// MeshBytes bounds the argument of one call of mesh, at nine bytes to a number.
	MeshBytes = 48 << 20
)

// GeneratorMembers lists all that is on the object that generate is passed.
var GeneratorMembers = []Entry{
	{"props", "Readonly<Props>", "The script's `props`, with this object's values."},
	{"seed", "number", "The object's seed, for `noise`."},
	{"path", "Vec3[]", "Points along the spline whose profile this is, in the object's frame. Otherwise there are none."},
	{"random", "(): number", "From 0 up to 1, by the seed. `Math.random` is the same."},
	{"add", "(fields: Fields & { id?: string }): string", "Adds a child object, and returns the ID by which other children name it."},
	{"mesh", "(mesh: Mesh): void", "Adds triangles with one material to the object itself."},
	{"log", "(...values: unknown[]): void", "Notes a line. The last one is shown if the generator fails."},
}

const meshDeclaration = `
  /** Triangles, counter-clockwise from the front. The lists are flat. */
  export interface Mesh {
    /** x, y and z of each vertex, in metres. */
    positions: ArrayLike<number>
    /** Three vertices for each triangle. Left out, the vertices are taken in order. */
    indices?: ArrayLike<number>
    /** Left out, they are smooth across shared vertices. */
    normals?: ArrayLike<number>
    /** Left out, they are metres along the plane that a vertex faces most. */
    uvs?: ArrayLike<number>
    /** Linear red, green and blue of each vertex, with or without alpha. Triangles with any alpha below 1 are see-through. */
    colors?: ArrayLike<number>
    /** How many metres a full wind moves each vertex. */
    sway?: ArrayLike<number>
    /** With false, nothing collides with it. */
    solid?: boolean
    /** Whether it is drawn from behind too. */
    twoSided?: boolean
    /** Left out, it is the object's own. */
    material?: Fields["material"]
  }
`
