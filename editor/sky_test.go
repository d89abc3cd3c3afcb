package editor_test

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
)

func TestAnHDRFileIsPickedAsTheSky(t *testing.T) {
	path, file := windowtest.WriteWorld(t, pillarYard), filepath.Join(t.TempDir(), "green.hdr")
	mustDo(t, os.WriteFile(file, append([]byte("#?RADIANCE\n\n-Y 2 +X 4\n"), bytes.Repeat([]byte{10, 200, 10, 128}, 8)...), 0o666))
	w := windowtest.Start(t, windowtest.Options{World: path, Size: image.Pt(1100, 760)})
	w.Choose("Sky image", "An HDR file…")
	w.GivePath(file)
	w.Wait("Sky turn")
	w.Until("the viewport to turn green", func() bool {
		at := w.At(1, 0, 2)
		seen := w.Screenshot().RGBAAt(at.X, at.Y)
		return int(seen.G) > int(seen.R)+60
	})
	w.Save(filepath.Join(t.ArtifactDir(), "sky.png"))
	expect(t, "the sky's image", string(w.SaveWorld(path).StartPlace().Atmosphere.SkyImage), "images/green.hdr")
}
