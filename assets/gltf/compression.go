package gltf

import (
	"fmt"
	"slices"
)

const (
	extensionDraco   = "KHR_draco_mesh_compression"
	extensionMeshopt = "EXT_meshopt_compression"
)

// Decoder decompresses all the streams of one model. The decoders are native code, which the reader does not run itself.
type Decoder func(streams []Stream) ([][]byte, error)

// Stream is compressed data. Its fields have been checked against the extension's rules.
type Stream struct {
	// Path is its place in the model, for messages.
	Path string
	Data []byte
	// Size is how many bytes a meshopt stream holds, and the most that a Draco one may.
	Size int
	// Mode is ATTRIBUTES, TRIANGLES or INDICES for meshopt, which has a Stride and may have a Filter. It is empty for Draco.
	Mode, Filter string
	Stride       int
	// Attributes lists what is wanted of a Draco stream. Its result is the numbers of vertices and of indices, the
	// indices, all as little-endian uint32, and then each attribute's values.
	Attributes []DracoAttribute
}

// DracoAttribute asks for an attribute, as Width components a vertex of a glTF ComponentType.
type DracoAttribute struct{ ID, ComponentType, Width int32 }

type meshoptView struct {
	Buffer     int    `json:"buffer"`
	ByteOffset int    `json:"byteOffset"`
	ByteLength int    `json:"byteLength"`
	ByteStride int    `json:"byteStride"`
	Count      int    `json:"count"`
	Mode       string `json:"mode"`
	Filter     string `json:"filter"`
}

type dracoPrimitive struct {
	BufferView int        `json:"bufferView"`
	Attributes attributes `json:"attributes"`
}

func (a *attributes) fields() []**int {
	return []**int{&a.Position, &a.Normal, &a.Tangent, &a.FirstUV, &a.SecondUV, &a.Color, &a.Joints, &a.Weights, &a.MoreJoints, &a.MoreWeights}
}

// compressed is a stream, and what puts its result in the document.
type compressed struct {
	Stream
	install func(decoded []byte) error
}

// decompress turns compressed views and primitives into plain ones. A model that does not require an extension has
// plain data too, which is read instead.
func (r *reader) decompress() error {
	var found []compressed
	for i := 0; i < len(r.doc.BufferViews) && slices.Contains(r.doc.ExtensionsRequired, extensionMeshopt); i++ {
		if view := &r.doc.BufferViews[i]; view.Extensions.Meshopt != nil {
			next, err := r.meshoptStream(view, fmt.Sprint("bufferViews.", i))
			if err != nil {
				return err
			}
			found = append(found, next)
		}
	}
	for i := 0; i < len(r.doc.Meshes) && slices.Contains(r.doc.ExtensionsRequired, extensionDraco); i++ {
		for k := range r.doc.Meshes[i].Primitives {
			if part := &r.doc.Meshes[i].Primitives[k]; part.Extensions.Draco != nil {
				next, err := r.dracoStream(part, fmt.Sprint("meshes.", i, ".primitives.", k))
				if err != nil {
					return err
				}
				found = append(found, next)
			}
		}
	}
	return r.install(found)
}

func (r *reader) install(found []compressed) error {
	var streams []Stream
	for _, each := range found {
		// Many streams may name the same bytes, and each is copied to the decoder.
		if err := r.budget.decoded.spend(len(each.Data) + each.Size); err != nil {
			return err
		}
		streams = append(streams, each.Stream)
	}
	if streams == nil {
		return nil
	}
	results, err := r.decoder(streams)
	if err == nil && len(results) != len(streams) {
		err = fmt.Errorf("the decoder gave %d results for %d streams", len(results), len(streams))
	}
	for i := 0; err == nil && i < len(found); i++ {
		err = found[i].install(results[i])
	}
	return err
}

// addBuffer returns the index of a new buffer.
func (r *reader) addBuffer(data []byte) int {
	index := add(&r.doc.Buffers, buffer{ByteLength: len(data)})
	r.buffers.once(index, func() []byte { return data })
	return index
}

func (r *reader) meshoptStream(view *bufferView, path string) (compressed, error) {
	stored := view.Extensions.Meshopt
	if !stored.valid() {
		return compressed{}, fault(path, "%s does not allow %d elements of %d bytes in the mode %q with the filter %q",
			extensionMeshopt, stored.Count, stored.ByteStride, stored.Mode, stored.Filter)
	}
	data, err := r.slice(bufferView{Buffer: stored.Buffer, ByteOffset: stored.ByteOffset, ByteLength: stored.ByteLength}, path)
	return compressed{
		Stream{Path: path, Data: data, Size: stored.Count * stored.ByteStride, Mode: stored.Mode, Filter: stored.Filter, Stride: stored.ByteStride},
		func(decoded []byte) error {
			view.Buffer, view.ByteOffset = r.addBuffer(decoded), 0
			return nil
		},
	}, err
}

func (v *meshoptView) valid() bool {
	stride, unfiltered := v.ByteStride, v.Filter == "" || v.Filter == "NONE"
	switch v.Mode {
	case "ATTRIBUTES":
		filterFits := v.Filter == "EXPONENTIAL" || v.Filter == "OCTAHEDRAL" && stride <= 8 || v.Filter == "QUATERNION" && stride == 8
		return stride > 0 && stride%4 == 0 && stride <= 256 && (unfiltered || filterFits)
	case "TRIANGLES", "INDICES":
		return (stride == 2 || stride == 4) && unfiltered && (v.Mode == "INDICES" || v.Count%3 == 0)
	}
	return false
}

const dracoHeaderSize = 8

func (r *reader) dracoStream(part *primitive, path string) (_ compressed, err error) {
	stream := Stream{Path: path, Size: dracoHeaderSize}
	if stream.Data, _, err = r.view(part.Extensions.Draco.BufferView); err != nil {
		return compressed{}, err
	}
	var fields []**int
	ids, vertices := part.Extensions.Draco.Attributes.fields(), 0
	for i, field := range part.Attributes.fields() {
		if *field == nil || *ids[i] == nil {
			continue
		}
		source, where, err := entry(r.doc.Accessors, "accessors", **field)
		if err != nil {
			return compressed{}, err
		}
		size, width := components[source.ComponentType].size, widths[source.Type]
		if size == 0 || width == 0 || width > 4 {
			return compressed{}, fault(where, "has a type that Draco does not store")
		}
		stream.Attributes = append(stream.Attributes, DracoAttribute{int32(**ids[i]), int32(source.ComponentType), int32(width)})
		fields, vertices, stream.Size = append(fields, field), source.Count, stream.Size+size*width*source.Count
	}
	if index := valueOr(part.Indices, len(r.doc.Accessors)); index < len(r.doc.Accessors) {
		vertices = r.doc.Accessors[index].Count
	}
	// Some exporters state the counts from before Draco split the seams.
	stream.Size = 2*(stream.Size+4*vertices) + 1024
	return compressed{stream, func(decoded []byte) error { return r.installDraco(part, fields, decoded, path) }}, nil
}

// installDraco gives a primitive new accessors, since others may share those that it has.
func (r *reader) installDraco(part *primitive, fields []**int, decoded []byte, path string) error {
	if len(decoded) < dracoHeaderSize {
		return fault(path, "its Draco data is damaged")
	}
	vertices, indices := int(little.Uint32(decoded)), int(little.Uint32(decoded[4:]))
	view, offset := add(&r.doc.BufferViews, bufferView{Buffer: r.addBuffer(decoded), ByteLength: len(decoded)}), dracoHeaderSize
	next := func(like accessor, count int) *int {
		like.BufferView, like.ByteOffset, like.Count, like.Sparse = &view, offset, count, nil
		offset += count * components[like.ComponentType].size * widths[like.Type]
		return new(add(&r.doc.Accessors, like))
	}
	if part.Indices = nil; indices > 0 {
		part.Indices, part.Mode = next(accessor{ComponentType: typeUint32, Type: "SCALAR"}, indices), nil
	}
	for _, field := range fields {
		*field = next(r.doc.Accessors[**field], vertices)
	}
	return nil
}
