package assets_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/world"
)

func TestTemplatesAreCanonicalWorldsThatNeedOnlyShippedFiles(t *testing.T) {
	for _, name := range assets.Templates() {
		text, _ := assets.Template(name)
		parsed, problems := world.Parse(name, text)
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		if saved, err := world.Marshal(parsed); err != nil || !bytes.Equal(saved, text) {
			t.Errorf("saving %s would change it (%v): run atelier fmt on it", name, err)
		}
		for _, file := range parsed.Assets() {
			if !slices.ContainsFunc(assets.GeneratorsFor(parsed.Scripts()), func(s assets.Script) bool { return s.Path() == string(file) }) {
				t.Errorf("%s needs %s", name, file)
			}
		}
	}
}

func ExampleTemplate() {
	text, _ := assets.Template(assets.Sample)
	sample, _ := world.Parse("garden.world.json", text)
	fmt.Println(sample.Name)
	// Output: Lantern Garden
}
