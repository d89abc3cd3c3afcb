package codec

import (
	"embed"
	"fmt"
	"io/fs"
	"runtime"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/internal/nativelib"
)

//go:embed shim
var shim embed.FS

var (
	dracoVersion func() string
	dracoDecode  func(data []byte, length int, attributes []gltf.DracoAttribute, count int, into []byte, size *int) string
)

// Draco is the library with this package's shim.
func Draco() nativelib.Library {
	sources, _ := fs.Sub(shim, "shim") // It fails only for a bad path.
	return nativelib.Draco.WithShim(sources)
}

// LoadDraco opens the library, once, or returns a *prereq.Error.
func LoadDraco() error {
	_, err := Draco().Open(func(path string) error {
		err := nativelib.Bind(path, map[string]any{"atelier_version": &dracoVersion, "atelier_decode": &dracoDecode})
		if err == nil && dracoVersion() != Draco().ShimVersion() {
			err = fmt.Errorf("%s was built for another version of Atelier", path)
		}
		return err
	})
	return err
}

func decodeDraco(stream gltf.Stream) ([]byte, error) {
	// The message belongs to the thread that failed.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	decoded, size := make([]byte, stream.Size), stream.Size
	if fault := dracoDecode(stream.Data, len(stream.Data), stream.Attributes, len(stream.Attributes), decoded, &size); fault != "" {
		return nil, fmt.Errorf("its Draco data cannot be read: %s", fault)
	}
	return decoded[:size], nil
}
