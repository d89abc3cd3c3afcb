package gltf

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/atelier/atelier/assets/internal/assetfile"
)

// check says why some bytes cannot be what the model claims. The name is "" for those embedded in the model.
type check func(name string, data []byte) error

// readFile counts a file as part of the model only once it has passed its check. Otherwise a model could have
// any file near it copied or sent along, just by naming it.
func (r *reader) readFile(name string, accept check) ([]byte, error) {
	data, err := assetfile.Read(r.files, name, maxFileBytes)
	if err != nil {
		return nil, err
	}
	if err := r.budget.bytes.spend(len(data)); err != nil {
		return nil, err
	}
	if err := accept(name, data); err != nil {
		return nil, err
	}
	if !slices.Contains(r.loaded, name) {
		r.loaded = append(r.loaded, name)
	}
	r.hash.Write(little.AppendUint32(nil, uint32(len(data))))
	r.hash.Write(data)
	return data, nil
}

// resolve returns the bytes that a URI stands for: its own, or those of a file near the model.
func (r *reader) resolve(uri string, accept check) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		_, encoded, found := strings.Cut(uri, ";base64,")
		if !found {
			return nil, errors.New("the data URI is not base64")
		}
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if err != nil {
			return nil, err
		}
		return data, accept("", data)
	}
	name, err := r.locate(uri)
	if err != nil {
		return nil, err
	}
	data, err := r.readFile(name, accept)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.TrimPrefix(name, path.Dir(r.name)+"/"), err)
	}
	return data, nil
}

func (r *reader) buffer(index int) ([]byte, error) {
	return r.buffers.get(index, func() ([]byte, error) {
		declared, path, err := entry(r.doc.Buffers, "buffers", index)
		if err != nil {
			return nil, err
		}
		accept := func(name string, data []byte) error {
			return r.checkBuffer(name, data, declared.ByteLength)
		}
		data := r.blob
		if declared.URI == "" {
			err = accept("", data)
		} else {
			data, err = r.resolve(declared.URI, accept)
		}
		if err != nil {
			return nil, fault(path, "%v", err)
		}
		return data, nil
	})
}

// checkBuffer tells a buffer from an unrelated file, although any bytes are a valid buffer. A file that is not
// named as one must be binary, and the model must know its length.
func (r *reader) checkBuffer(name string, data []byte, length int) error {
	const (
		mostPadding = 3
		remedy      = "if it is the model's buffer, end its name and its uri in .bin"
	)
	switch {
	case len(data) < length:
		return fmt.Errorf("holds %d of its %d bytes, so it was cut short", len(data), length)
	case name == "":
	case r.hidden(name):
		return errors.New("a buffer's file may not be hidden")
	case assetfile.IsBuffer(name):
	case len(data) > length+mostPadding:
		return fmt.Errorf("holds %d bytes, not the %d of the buffer: %s", len(data), length, remedy)
	case !bytes.Contains(data, []byte{0}) && utf8.Valid(data):
		return errors.New("it is text: " + remedy)
	}
	return nil
}

// hidden reports whether a file is hidden, or lies in a hidden folder that the model does not lie in.
func (r *reader) hidden(name string) bool {
	for ; name != "." && !strings.HasPrefix(r.name, name+"/"); name = path.Dir(name) {
		if strings.HasPrefix(path.Base(name), ".") {
			return true
		}
	}
	return false
}

func (r *reader) view(index int) (data []byte, stride int, err error) {
	view, path, err := entry(r.doc.BufferViews, "bufferViews", index)
	if err != nil {
		return nil, 0, err
	}
	data, err = r.slice(*view, path)
	return data, view.ByteStride, err
}

func (r *reader) slice(view bufferView, path string) ([]byte, error) {
	data, err := r.buffer(view.Buffer)
	if err != nil {
		return nil, err
	}
	if view.ByteOffset+view.ByteLength > len(data) {
		return nil, fault(path, "runs past the end of its buffer")
	}
	return data[view.ByteOffset:][:view.ByteLength], nil
}
