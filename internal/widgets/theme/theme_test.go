package theme

import (
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"
)

func TestEveryIconIsTracedAndCanBeTinted(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(Dark())
	files, err := fs.ReadDir(iconFiles, "icons")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".svg")
		if _, err := trace(name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if name != "blank" && !bytes.Contains(Tint(Icon(name), Bad).Content(), []byte(hex(Bad))) {
			t.Errorf("%s does not take a tint", name)
		}
	}
}
