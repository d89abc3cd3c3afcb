package render

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Mesa keeps one file for each shader that it compiles, and reads where from the environment at start-up.
// So the frames are drawn by a second run of this test.
func TestTheDriverCompilesNothingInASteadyFrame(t *testing.T) {
	const child, frames = "ATELIER_TEST_FLY", 60
	if os.Getenv(child) != "" {
		s := onFloor(t, lamp("lamp", vec{0, 2, 0}, white))
		c := s.canvas(shared)
		s.stageOn(c)
		for range frames {
			s.Camera.Eye[0], s.Time = s.Camera.Eye[0]+0.1, s.Time+0.1
			s.draw(c, nil)
		}
		return
	}
	cache := t.TempDir()
	flight := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
	flight.Env = append(os.Environ(), child+"=1", "MESA_SHADER_CACHE_DIR="+cache, "MESA_SHADER_CACHE_DISABLE=false")
	output, err := flight.CombinedOutput()
	expect(t, err == nil, "%v: %s", err, output)
	compiled := 0
	err = filepath.WalkDir(cache, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			compiled++
		}
		return err
	})
	expect(t, err == nil && compiled < frames, "%d shaders were compiled for %d frames (%v)", compiled, frames, err)
	// Mesa's index is one of the files.
	expect(t, compiled > 1 || !shared.Adapter().Software, "lavapipe cached no shader, so the count shows nothing")
}
