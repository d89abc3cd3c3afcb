package codec

import (
	"errors"
	"unsafe"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/nativelib"
)

type (
	modeDecoder   func(into []byte, count, stride int, data []byte, length int) int32
	filterDecoder func(data []byte, count, stride int)
)

var (
	modes   = map[string]*modeDecoder{"ATTRIBUTES": new(modeDecoder), "TRIANGLES": new(modeDecoder), "INDICES": new(modeDecoder)}
	filters = map[string]*filterDecoder{"OCTAHEDRAL": new(filterDecoder), "QUATERNION": new(filterDecoder), "EXPONENTIAL": new(filterDecoder)}

	simplify      func(into, indices []uint32, count int, vertices []mesh.Vertex, vertexCount, stride, target int, mostError float32, options uint32, deviation *float32) int
	simplifyScale func(vertices []mesh.Vertex, count, stride int) float32
)

// LoadMeshopt opens the library, once, or returns a *prereq.Error.
func LoadMeshopt() error {
	_, err := nativelib.Meshopt.Open(func(path string) error {
		return nativelib.Bind(path, map[string]any{
			"meshopt_decodeVertexBuffer": modes["ATTRIBUTES"], "meshopt_decodeIndexBuffer": modes["TRIANGLES"], "meshopt_decodeIndexSequence": modes["INDICES"],
			"meshopt_decodeFilterOct": filters["OCTAHEDRAL"], "meshopt_decodeFilterQuat": filters["QUATERNION"], "meshopt_decodeFilterExp": filters["EXPONENTIAL"],
			"meshopt_simplify": &simplify, "meshopt_simplifyScale": &simplifyScale,
		})
	})
	return err
}

func decodeMeshopt(stream gltf.Stream) ([]byte, error) {
	decoded, count := make([]byte, stream.Size), stream.Size/stream.Stride
	if (*modes[stream.Mode])(decoded, count, stream.Stride, stream.Data, len(stream.Data)) != 0 {
		return nil, errors.New("its meshopt data is damaged")
	}
	if filter := filters[stream.Filter]; filter != nil {
		(*filter)(decoded, count, stream.Stride)
	}
	return decoded, nil
}

// Simplify returns fewer triangles of the same vertices, down to a number of indices if it can, and how far they
// stray. Borders stay as they are, so that a model's parts still meet. LoadMeshopt must have succeeded.
func Simplify(vertices []mesh.Vertex, indices []uint32, target int) (fewer []uint32, deviation float32) {
	const stride, mostError, lockBorder = int(unsafe.Sizeof(mesh.Vertex{})), 0.02, 1
	fewer = make([]uint32, len(indices))
	fewer = fewer[:simplify(fewer, indices, len(indices), vertices, len(vertices), stride, target, mostError, lockBorder, &deviation)]
	return fewer, deviation * simplifyScale(vertices, len(vertices), stride)
}
