package gltf

import "fmt"

// The limits on one model, which docs/models.md states.
const (
	maxFileBytes = 256 << 20
	maxBytes     = 512 << 20
	maxDecoded   = 1536 << 20
	maxTokens    = 4_000_000
	maxNesting   = 64
	maxNodes     = 65_536
	maxParts     = 16_384
	maxVertices  = 6_000_000
	maxTriangles = 8_000_000
	maxKeys      = 8_000_000
	maxOffsets   = 6_000_000
	maxNumbers   = 128_000_000
	maxPixels    = 4096 << 20
	// maxDecodedPixels applies to Read, which holds them all at once.
	maxDecodedPixels = 512 << 20
)

// allowance counts one thing that a model may have only so much of.
type allowance struct {
	what        string
	limit, used int
}

// spend is called before the memory is.
func (a *allowance) spend(amount int) error {
	if amount > a.limit-a.used {
		return limitError{a.what, a.limit}
	}
	a.used += amount
	return nil
}

type limitError struct {
	what  string
	limit int
}

func (e limitError) Error() string {
	return fmt.Sprintf("the model has more than the limit of %d %s", e.limit, e.what)
}

type budget struct {
	bytes, decoded, parts, vertices, triangles, offsets, keys, numbers, pixels allowance
}

func newBudget() budget {
	return budget{
		bytes:     allowance{what: "bytes in all its files", limit: maxBytes},
		decoded:   allowance{what: "bytes when it is decompressed", limit: maxDecoded},
		parts:     allowance{what: "parts", limit: maxParts},
		vertices:  allowance{what: "vertices", limit: maxVertices},
		triangles: allowance{what: "triangles", limit: maxTriangles},
		offsets:   allowance{what: "vertex offsets in its morph targets", limit: maxOffsets},
		keys:      allowance{what: "animation keys", limit: maxKeys},
		numbers:   allowance{what: "numbers in its accessors", limit: maxNumbers},
		pixels:    allowance{what: "texture pixels", limit: maxPixels},
	}
}
