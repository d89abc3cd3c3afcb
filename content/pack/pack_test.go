package pack

import (
	"archive/tar"
	"compress/gzip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/world"
)

const wav = "RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x00\x00\x00\x00\x01\x00\x08\x00data\x02\x00\x00\x00ab"

func write(t *testing.T, folder string, texts map[string]string) {
	t.Helper()
	for name, text := range texts {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// packer returns a folder with a world in it, and what packs that world with a stand-in for the program.
func packer(t *testing.T) (home string, pack func(folder, music string) error) {
	home = t.TempDir()
	write(t, home, map[string]string{
		"bin/atelier": "#!/bin/sh\necho started\n", "share/doc/atelier/licenses/go/LICENSE": "", "share/doc/atelier/licenses/example.org/a/b/LICENSE": "",
		"world/sounds/theme.wav": wav, "world/sounds/other.wav": wav, "world/sounds/gong.wav": wav, "world/sounds/unused.wav": wav, "world/room.token": "secret",
		"world/bell.ts": `import "./common"; export const onInteract = (api) => api.playSound("sounds/gong.wav")`, "world/common.ts": "",
	})
	return home, func(folder, music string) error {
		w, problems := world.Parse("", []byte(`{"$schema": "/home/someone/world.schema.json", "format": 1, "name": "Café \\ Coins!\nExec=harm", "places": [
		 {"id": "yard", "music": {"file": "`+music+`"}, "objects": [{"id": "bell", "script": {"file": "bell.ts"}}]}]}`))
		if w == nil {
			t.Fatal(problems)
		}
		return Write(t.Context(), w, loader.New(filepath.Join(home, "world")), Runtime{Executable: filepath.Join(home, "bin/atelier")}, filepath.Join(home, folder), new(output.Guard))
	}
}

func listing(folder string) (names []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	slices.Sort(names)
	return names
}

func TestAGameHoldsOnlyWhatItUses(t *testing.T) {
	home, pack := packer(t)
	folder := filepath.Join(home, "mon jeu à moi")
	for _, music := range []string{"sounds/other.wav", "sounds/theme.wav"} {
		if err := pack(filepath.Base(folder), music); err != nil {
			t.Fatal(err)
		}
	}
	want := strings.Fields(`README.txt SHA256SUMS caf-coins-exec-harm caf-coins-exec-harm.desktop game/bell.ts game/common.ts game/game.world.json
	 game/sounds/gong.wav game/sounds/theme.wav icon.svg licenses/atelier/LICENSE licenses/example.org/a/b/LICENSE licenses/go/LICENSE`)
	if got := listing(folder); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q", got)
	}
	entry, _ := os.ReadFile(filepath.Join(folder, "caf-coins-exec-harm.desktop"))
	text, _ := os.ReadFile(filepath.Join(folder, worldFile))
	if !strings.Contains(string(entry), "\nName=Café \\\\ Coins! Exec=harm\n") || strings.Contains(string(text), "someone") {
		t.Errorf("the entry is\n%s\nand the world\n%s", entry, text)
	}
	// Undoing the entry's two levels of quoting leaves a line that a shell reads the same way.
	_, line, _ := strings.Cut(strings.ReplaceAll(string(entry), `\\`, `\`), "\nExec=")
	if said, err := exec.Command("sh", "-c", strings.Replace(line, "%k", `"$0"`, 1), filepath.Join(folder, "x.desktop")).CombinedOutput(); string(said) != "started\n" {
		t.Errorf("the entry's command says %q (%v)", said, err)
	}

	archive, err := os.Open(Archive(folder))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	zipped, _ := gzip.NewReader(archive)
	for in := tar.NewReader(zipped); len(want) > 0; want = want[1:] {
		if header, err := in.Next(); err != nil || header.Name != "mon jeu à moi/"+want[0] || header.Uname != "" || header.Mode&0o004 == 0 {
			t.Fatalf("the archive has %+v (%v), want %s", header, err, want[0])
		}
	}
}

func TestPackingReplacesNobodysWorkAndShipsNothingBroken(t *testing.T) {
	home, pack := packer(t)
	for _, folder := range []string{"added", "edited"} {
		if err := pack(folder, "sounds/theme.wav"); err != nil {
			t.Fatal(err)
		}
	}
	write(t, home, map[string]string{"added/notes.txt": "mine", "edited/game/bell.ts": "mine", "plain/letter.txt": "mine"})
	before := listing(home)
	for folder, want := range map[string]string{"added": "notes.txt", "edited": "bell.ts", "plain": "letter.txt", "world": "an input", ".": "an input"} {
		if err := pack(folder, "sounds/other.wav"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("packing into %s gives %v, want %q", folder, err, want)
		}
	}
	if err := pack("fresh", "sounds/absent.wav"); err == nil || !strings.Contains(err.Error(), "absent.wav") {
		t.Errorf("a missing sound gives %v", err)
	}
	if after := listing(home); !slices.Equal(before, after) {
		t.Errorf("the refusals left %q", after)
	}
}
