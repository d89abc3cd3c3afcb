package assets_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/world"
)

func TestTemplatesAreCanonicalWorldsThatStandAlone(t *testing.T) {
	for _, name := range assets.Templates() {
		text, _ := assets.Template(name)
		parsed, problems := world.Parse(name, text)
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		if saved, err := world.Marshal(parsed); err != nil || !bytes.Equal(saved, text) {
			t.Errorf("saving %s would change it (%v): run atelier fmt on it", name, err)
		}
		if files := parsed.Assets(); len(files) > 0 {
			t.Errorf("%s needs %v", name, files)
		}
	}
}

func ExampleTemplate() {
	text, _ := assets.Template(assets.Sample)
	sample, _ := world.Parse("garden.world.json", text)
	fmt.Println(sample.Name)
	// Output: Lantern Garden
}
