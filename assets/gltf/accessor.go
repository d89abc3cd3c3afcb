package gltf

import (
	"math"
	"slices"
	"strings"
)

// table is a decoded accessor. Every index that the limits allow is exact in a float32.
type table struct {
	numbers     []float32
	rows, width int
}

func (t table) row(i int) []float32 { return t.numbers[i*t.width:][:t.width] }

var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

type component struct {
	size int
	// full is the value that stands for 1 in a normalised accessor.
	full float32
	read func([]byte) float32
}

var components = map[int]component{
	typeInt8:    {1, math.MaxInt8, func(b []byte) float32 { return float32(int8(b[0])) }},
	typeUint8:   {1, math.MaxUint8, func(b []byte) float32 { return float32(b[0]) }},
	typeInt16:   {2, math.MaxInt16, func(b []byte) float32 { return float32(int16(little.Uint16(b))) }},
	typeUint16:  {2, math.MaxUint16, func(b []byte) float32 { return float32(little.Uint16(b)) }},
	typeUint32:  {4, math.MaxUint32, func(b []byte) float32 { return float32(little.Uint32(b)) }},
	typeFloat32: {4, 1, func(b []byte) float32 { return math.Float32frombits(little.Uint32(b)) }},
}

// table decodes an accessor that must be of one of the given types.
func (r *reader) table(index int, types ...string) (table, error) {
	source, path, err := entry(r.doc.Accessors, "accessors", index)
	if err != nil {
		return table{}, err
	}
	if !slices.Contains(types, source.Type) {
		return table{}, fault(path, "is %q where %s is needed", source.Type, strings.Join(types, " or "))
	}
	dense, err := r.decode(*source, path)
	if err != nil || source.Sparse == nil {
		return dense, err
	}
	return dense, r.applySparse(dense, *source, path+".sparse")
}

func (r *reader) decode(source accessor, path string) (table, error) {
	kind, known := components[source.ComponentType]
	if !known {
		return table{}, fault(path, "has the unknown componentType %d", source.ComponentType)
	}
	decoded := table{rows: source.Count, width: widths[source.Type]}
	if err := r.budget.numbers.spend(decoded.rows * decoded.width); err != nil {
		return table{}, fault(path, "%v", err)
	}
	if source.BufferView == nil || decoded.rows == 0 {
		decoded.numbers = make([]float32, decoded.rows*decoded.width)
		return decoded, nil
	}
	data, stride, err := r.view(*source.BufferView)
	if err != nil {
		return table{}, err
	}
	rowSize := kind.size * decoded.width
	stride = max(stride, rowSize)
	if source.ByteOffset+stride*(decoded.rows-1)+rowSize > len(data) {
		return table{}, fault(path, "runs past the end of its buffer view")
	}
	decoded.numbers = make([]float32, 0, decoded.rows*decoded.width)
	for row := range decoded.rows {
		for column := range decoded.width {
			number := kind.read(data[source.ByteOffset+row*stride+column*kind.size:])
			if source.Normalized {
				number = max(number/kind.full, -1)
			}
			if math.IsNaN(float64(number)) || math.IsInf(float64(number), 0) {
				r.warn("%s: numbers that are not finite are read as 0", path)
				number = 0
			}
			decoded.numbers = append(decoded.numbers, number)
		}
	}
	return decoded, nil
}

func (r *reader) applySparse(dense table, source accessor, path string) error {
	where, what := source.Sparse.Indices, source.Sparse.Values
	where.Count, where.Type = source.Sparse.Count, "SCALAR"
	what.Count, what.Type, what.ComponentType, what.Normalized = source.Sparse.Count, source.Type, source.ComponentType, source.Normalized
	indices, err := r.decode(where, path+".indices")
	if err != nil {
		return err
	}
	values, err := r.decode(what, path+".values")
	if err != nil {
		return err
	}
	for i, index := range indices.numbers {
		if index < 0 || float64(index) >= float64(dense.rows) {
			return fault(path, "replaces element %.0f of %d", index, dense.rows)
		}
		copy(dense.row(int(index)), values.row(i))
	}
	return nil
}
