package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/bounded"
)

func (r *reader) readFile(name string) ([]byte, error) {
	if !slices.Contains(r.tried, name) {
		r.tried = append(r.tried, name)
	}
	data, err := bounded.ReadFile(r.files, name, maxFileBytes)
	if err != nil {
		return nil, err
	}
	r.hash.Write(little.AppendUint32(nil, uint32(len(data))))
	r.hash.Write(data)
	return data, r.budget.bytes.spend(len(data))
}

// resolve returns the bytes that a URI stands for: its own, or those of a file near the model.
func (r *reader) resolve(uri string) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		_, encoded, found := strings.Cut(uri, ";base64,")
		if !found {
			return nil, errors.New("the data URI is not base64")
		}
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	}
	relative := strings.ReplaceAll(uri, `\`, "/")
	// A percent sign that starts no escape was meant as itself.
	if unescaped, err := url.PathUnescape(relative); err == nil {
		relative = unescaped
	}
	name := path.Join(path.Dir(r.name), relative)
	if first, _, _ := strings.Cut(relative, "/"); first == "" || strings.HasSuffix(first, ":") || !fs.ValidPath(name) {
		return nil, fmt.Errorf("%q lies outside the model's folder", uri)
	}
	data, err := r.readFile(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", relative, err)
	}
	return data, nil
}

func (r *reader) buffer(index int) ([]byte, error) {
	return r.buffers.get(index, func() ([]byte, error) {
		declared, path, err := entry(r.doc.Buffers, "buffers", index)
		if err != nil {
			return nil, err
		}
		data := r.blob
		if declared.URI != "" {
			if data, err = r.resolve(declared.URI); err != nil {
				return nil, fault(path, "%v", err)
			}
		}
		if len(data) < declared.ByteLength {
			return nil, fault(path, "holds %d of its %d bytes, so it was cut short", len(data), declared.ByteLength)
		}
		return data, nil
	})
}

func (r *reader) view(index int) (data []byte, stride int, err error) {
	view, path, err := entry(r.doc.BufferViews, "bufferViews", index)
	if err != nil {
		return nil, 0, err
	}
	if data, err = r.buffer(view.Buffer); err != nil {
		return nil, 0, err
	}
	if view.ByteOffset+view.ByteLength > len(data) {
		return nil, 0, fault(path, "runs past the end of its buffer")
	}
	return data[view.ByteOffset:][:view.ByteLength], view.ByteStride, nil
}
