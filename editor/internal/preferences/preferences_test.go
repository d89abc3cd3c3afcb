package preferences

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestEditorsShareTheFileThatFyneWrote(t *testing.T) {
	folder := t.TempDir()
	start := func() fyne.Preferences {
		preferences := test.NewTempApp(t).Preferences()
		Keep(preferences, folder)
		return preferences
	}
	if err := os.WriteFile(filepath.Join(folder, "preferences.json"), []byte(`{"grid":true,"step":0.25,"name":"Ada"}`+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	first, second := start(), start()
	first.SetBool("grid", false)
	second.SetInt("width", 300)
	first.RemoveValue("name")
	third := start()
	if got := fmt.Sprint(third.BoolWithFallback("grid", true), third.Float("step"), third.Int("width"), third.String("name") == ""); got != "false 0.25 300 true" {
		t.Errorf("the next start finds %s", got)
	}
}

func TestAnEmptiedFileGivesTheDefaultsAndIsReplaced(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "preferences.json")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	preferences := test.NewTempApp(t).Preferences()
	Keep(preferences, folder)
	preferences.SetBool("grid", true)
	if data, err := os.ReadFile(path); err != nil || string(data) != `{"grid":true}` {
		t.Errorf("the file holds %q: %v", data, err)
	}
}
