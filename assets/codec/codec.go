// Package codec calls Draco and meshoptimizer. They are native code that reads untrusted bytes, so only a worker
// may decode with them.
package codec

import (
	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/internal/diag"
)

// Load opens whichever libraries are installed, for a process that will be confined before it knows what it needs.
func Load() {
	// Decode reports one that is missing, if a model needs it.
	_, _ = LoadDraco(), LoadMeshopt()
}

// LoadFor opens the libraries that some streams need, or returns a *prereq.Error.
func LoadFor(streams []gltf.Stream) error {
	for _, stream := range streams {
		load := LoadMeshopt
		if isDraco(stream) {
			load = LoadDraco
		}
		if err := load(); err != nil {
			return err
		}
	}
	return nil
}

func isDraco(stream gltf.Stream) bool { return stream.Mode == "" }

// Decode is a [gltf.Decoder] that runs in this process.
func Decode(streams []gltf.Stream) (results [][]byte, err error) {
	if err := LoadFor(streams); err != nil {
		return nil, err
	}
	results = make([][]byte, len(streams))
	for i, stream := range streams {
		decode := decodeMeshopt
		if isDraco(stream) {
			decode = decodeDraco
		}
		if results[i], err = decode(stream); err != nil {
			return nil, diag.Problem{Path: stream.Path, Message: err.Error()}
		}
	}
	return results, nil
}
