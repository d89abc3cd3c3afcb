package drill

import (
	"archive/zip"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world/edit"
)

func TestADrawnTextureFollowsEditsIntoPlayAndItsCapsule(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	folder := t.TempDir()
	for name, text := range map[string]string{
		"w.world.json": `{"format": 1, "places": [{"id": "yard", "objects": [{"id": "floor", "shape": "box", "scale": [9, 0.1, 9], "material": {"image": "t.ts?n=3"}}]}]}`,
		"t.ts":         "import { tint } from './tint'\nexport const props = { n: 1 }\nexport function draw(c) { c.fillStyle = tint; c.fillRect(0, 0, c.props.n, 9) }",
		"tint.ts":      "export const tint = 'red'",
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	e := engine.New(engine.Options{NoGraphics: true})
	defer e.Close()
	imageOf := func(scene *presentation.Scene) string {
		if maps := scene.Object("floor").Material.Maps; maps != nil {
			return maps.Color.Hash
		}
		return ""
	}
	playedImage := func(not string) string {
		t.Helper()
		now, err := e.Await(ctx, func(s *engine.State) bool { return s.Play.AtRest && imageOf(s.Scene) != not && imageOf(s.Scene) != "" })
		must(t, err)
		return imageOf(now.Scene)
	}
	must(t, e.Document.OpenReadOnly(ctx, filepath.Join(folder, "w.world.json")))
	must(t, e.Play.Start(play.Options{Paused: true}))
	red := playedImage("")
	must(t, e.Document.ApplyWithScripts(edit.New("Nothing"), map[string]string{"tint.ts": "export const tint = 'blue'"}))
	playedImage(red)
	must(t, e.Play.RunTo(5))
	_, err := e.Await(ctx, func(s *engine.State) bool { return s.Play.AtRest && s.Play.State.Tick == 5 })
	must(t, err)

	recording, err := e.Play.Recording()
	must(t, err)
	capsule := filepath.Join(t.TempDir(), "run.capsule")
	must(t, SaveCapsule(ctx, recording, capsule))
	packed, err := zip.OpenReader(capsule)
	must(t, err)
	defer packed.Close()
	if pictures, _ := fs.Glob(packed, "products/*.json"); len(pictures) != 2 {
		t.Errorf("the capsule holds %v", pictures)
	}
	_, err = Replay(ctx, capsule, Options{})
	must(t, err)
}
