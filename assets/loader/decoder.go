package loader

import (
	"io/fs"
	"sync/atomic"

	"github.com/atelier/atelier/assets/gltf"
)

var decoder atomic.Value

// SetDecoder says how this process decompresses models. Until it is called, one that requires Draco or meshopt is refused.
func SetDecoder(decode gltf.Decoder) { decoder.Store(decode) }

func readModel(files fs.FS, name string) (*gltf.File, error) {
	decode, _ := decoder.Load().(gltf.Decoder)
	return gltf.ReadCompressed(files, name, decode)
}
