package scripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/sessiontest"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/widgettest"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/world"
)

func TestErrorsShowAtTheirLineBeforeSaving(t *testing.T) {
	u := inYard(t)
	u.retype(coin + "\nlet score = 0\nexport function update() { score++ }")
	u.sees("Line 5: score changes")
	u.wantOnDisk(coinPath, coin)
	u.panel.nextProblem()
	line, _ := u.current.buffer.Position()
	sessiontest.Expect(t, "the cursor's line", line, "5")
	u.control(fyne.KeyZ)
	u.Await("the error to go", func() bool { return len(u.current.problems) == 0 })
}

func TestKeysInTheCodeNeverEditTheWorld(t *testing.T) {
	u := inYard(t)
	u.session.Select("gate")
	u.panel.code.Focus()
	before := u.session.World()
	for _, key := range []fyne.KeyName{fyne.KeyD, fyne.KeyX, fyne.KeyV, fyne.KeyU, fyne.KeyZ, fyne.KeyY, fyne.KeyA} {
		u.control(key)
	}
	for _, key := range []fyne.KeyName{fyne.KeyDelete, fyne.KeyX, fyne.KeyF2, fyne.KeyEnd} {
		u.panel.code.TypedKey(&fyne.KeyEvent{Name: key})
	}
	if u.session.Sync(); u.session.World() != before || !u.current.edited() {
		t.Errorf("the history is %q, and the text %q", u.session.State().Document.Undo, u.current.buffer.Text())
	}
}

func TestAnOutsideChangeReloadsOnlyACleanBuffer(t *testing.T) {
	u := inYard(t)
	theirs := strings.Replace(coin, "1", "2", 1)
	u.writeOutside(coinPath, theirs)
	u.Await("the reload", func() bool { return u.current.buffer.Text() == theirs && !u.current.dirty() })

	u.retype("// mine")
	u.writeOutside(coinPath, "// theirs")
	u.sees(conflictText)
	u.wantText("// mine")
	u.tap("Reload")
	u.wantText("// theirs")
	u.control(fyne.KeyZ)
	u.wantText("// mine")

	// A save does not wait to be told of a change.
	u.writeOutside(coinPath, "// theirs again")
	u.control(fyne.KeyS)
	u.wantOnDisk(coinPath, "// theirs again")
	u.tap("Overwrite")
	u.wantOnDisk(coinPath, "// mine")

	u.must(os.RemoveAll(u.folder.path("scripts")))
	u.sees("● coin.ts")
	u.control(fyne.KeyS)
	u.wantOnDisk(coinPath, "// mine")
}

func TestAFailedSaveKeepsBothVersions(t *testing.T) {
	u := inYard(t)
	u.must(os.Chmod(u.folder.path(coinPath), 0o444))
	u.retype("// mine")
	u.session.Run("file.quit")
	u.tap("Save")
	u.sees("Cannot save scripts/coin.ts")
	u.wantOnDisk(coinPath, coin)
	if u.quit || !u.current.dirty() {
		t.Fatal("the text was given up")
	}
	u.tap("Save a copy…")
	u.sees("my-coin.ts")
	u.tap("Save")
	u.wantOnDisk("my-coin.ts", "// mine")
}

func TestWindowsLineEndsAreKept(t *testing.T) {
	u := inYard(t)
	u.writeOutside("scripts/other.ts", "// a\r\n// b\r\n")
	u.open("scripts/other.ts", 1, 99)
	u.panel.code.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	u.session.Run("file.save")
	u.wantOnDisk("scripts/other.ts", "// a\r\n\r\n// b\r\n")
}

func TestQuittingAsksAboutUnsavedText(t *testing.T) {
	u := inYard(t)
	u.retype("// mine")
	u.session.Run("file.quit")
	if u.tap("Cancel"); u.quit {
		t.Fatal("it quit")
	}
	u.session.Run("file.quit")
	if u.tap("Save"); !u.quit {
		t.Fatal("it did not quit")
	}
	u.wantOnDisk(coinPath, "// mine")
}

func TestScriptsOfANewWorldGoWithItsFirstSave(t *testing.T) {
	u := inNewWorld(t)
	u.session.Run(NewCommand)
	u.tap("Create")
	u.tap("Close the script")
	u.session.Run("file.quit")
	u.sees("Keep your scripts?")
	u.tap("Cancel")

	u.session.Select("gate")
	u.session.Run(NewCommand)
	u.tap("Touch")
	u.tap("Create")
	if o := u.session.Selected()[0]; o.Script.File != "scripts/old-gate.ts" || o.Body != world.Trigger {
		t.Fatalf("the gate has %v and the body %s", o.Script, o.Body)
	}
	u.retype("// unsaved")
	home := t.TempDir()
	u.must(u.session.Document.SaveAs(filepath.Join(home, "new.world.json")))
	u.Await("the new folder", func() bool { return u.folder == folder(home) })
	u.wantOnDisk("scripts/script.ts", string(assets.ScriptTemplates()[0].Text()))
	u.wantOnDisk("scripts/"+api.DeclarationsFile, api.Declarations())
	u.wantOnDisk("scripts/"+api.ConfigFile, api.Config)
	u.control(fyne.KeyS)
	u.wantOnDisk("scripts/old-gate.ts", "// unsaved")
}

func TestANewScriptReplacesNothingAndStaysInTheFolder(t *testing.T) {
	u, elsewhere := inYard(t), t.TempDir()
	u.must(os.Symlink(elsewhere, u.folder.path("scripts/linked")))
	for name, complaint := range map[string]string{"coin": "already", "../../out": "folders", " ": "needs a name", "a.js": "TypeScript", "linked/a": "out of the folder"} {
		u.session.Run(NewCommand)
		widgettest.After[*widgets.Entry](t, u.top(), "Name").SetText(name)
		u.tap("Create")
		u.sees(complaint)
		u.tap("Cancel")
	}
	u.wantOnDisk(coinPath, coin)
}

func TestTheTypesNeverReplaceAUsersOwnFiles(t *testing.T) {
	u := inYard(t)
	u.writeOutside("scripts/tsconfig.json", "{}")
	u.writeOutside("scripts/atelier.d.ts", api.Declarations()+"// outdated")
	u.writeOutside("lib/a.ts", "")
	u.writeOutside("lib/atelier.d.ts", "// mine")
	u.must(u.folder.declare([]string{coinPath, "lib/a.ts"}))
	u.wantOnDisk("scripts/tsconfig.json", "{}")
	u.wantOnDisk("scripts/atelier.d.ts", api.Declarations())
	u.wantOnDisk("lib/atelier.d.ts", "// mine")
}

func TestAReadyMadeBehaviourKeepsTheUsersChangesToIt(t *testing.T) {
	u := inYard(t)
	u.writeOutside("scripts/behaviours/goal.ts", "// mine")
	u.session.Select("gate")
	u.session.Run("script.add.goal")
	u.wantOnDisk("scripts/behaviours/goal.ts", "// mine")
	u.wantOnDisk("scripts/behaviours/common.ts", string(assets.BehaviourLibrary.Text()))
	sessiontest.Expect(t, "the script", u.session.Selected()[0].Script.File, "scripts/behaviours/goal.ts")
	sessiontest.Undo(t, u.session)
	sessiontest.Expect(t, "the body after one undo", u.session.Selected()[0].Body, "static")
}

func TestValuesFollowARenamedProp(t *testing.T) {
	u := inYard(t)
	values := func(want string) {
		t.Helper()
		w := u.session.World()
		first, second := w.Place("yard").Objects.Get("coin").Script, w.Place("cellar").Objects.Get("gem").Script
		sessiontest.Expect(t, "the values", []any{first.Props, first.Links, second.Props}, want)
	}
	renamed := strings.NewReplacer("worth", "value", "opens", "door").Replace(coin)
	for _, text := range []string{renamed + "broken(", renamed} {
		u.retype(text)
		u.control(fyne.KeyS)
	}
	values("[map[value:5] [{door gate}] map[value:9]]")
	u.retype(strings.Replace(renamed, "value: 1", `label: ""`, 1))
	u.control(fyne.KeyS)
	u.sees("no longer has “value”")
	values("[map[value:5] [{door gate}] map[value:9]]")
	sessiontest.Undo(t, u.session)
	values("[map[worth:5] [{opens gate}] map[worth:9]]")
}

// BenchmarkKeystroke types and deletes a character at the end of 5,000 lines, where colouring costs the most.
func BenchmarkKeystroke(b *testing.B) {
	u := inYard(b)
	u.retype(strings.Repeat("function f(api: Api) {\n  // A comment.\n  api.state.n = (api.state.n ?? 0) + 1\n  api.log(`n ${api.state.n}`, \"x\")\n}\n", 1000))
	for b.Loop() {
		u.panel.code.TypedRune('x')
		u.panel.code.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(2000*b.N), "ms/key")
}
