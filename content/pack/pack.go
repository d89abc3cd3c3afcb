// Package pack makes a game that runs by itself: this program, its libraries, and a world with the assets that it uses.
package pack

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/content/validate"
	"github.com/atelier/atelier/internal/nativelib"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/world"
)

// worldFile is where a packed game's world lies, from its executable's folder.
const worldFile = "game/game.world.json"

// Beside returns the world of the game that this program is, or "" if it is not a packed one.
func Beside() string {
	executable, err := os.Executable()
	if err != nil {
		return ""
	}
	found := filepath.Join(filepath.Dir(executable), worldFile)
	if _, err := os.Stat(found); err != nil {
		return ""
	}
	return found
}

// Runtime is what a game needs besides its world.
type Runtime struct {
	// Executable must play the world that Beside finds.
	Executable string
	Libraries  []nativelib.Library
	// License is Atelier's own.
	License []byte
}

type file struct {
	data       []byte
	executable bool
}

// files is a game, by the paths within its folder.
type files map[string]file

// ArchiveExtension ends the name of a game's archive.
const ArchiveExtension = ".tar.gz"

// Archive returns the path of the archive that goes with a folder.
func Archive(folder string) string { return filepath.Clean(folder) + ArchiveExtension }

// Write packs a world into a folder, and into an archive beside it. It replaces an earlier pack that nobody has
// changed, and nothing else. The guard knows the inputs.
func Write(ctx context.Context, w *world.World, library *loader.Library, runtime Runtime, folder string, guard *output.Guard) error {
	if err := guard.Check(Archive(folder)); err != nil {
		return err
	}
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	if err := checkFolder(folder, library.Folder()); err != nil {
		return err
	}
	if err := products.Build(ctx, w, library); err != nil {
		return err
	}
	if err := validate.CheckAssets(w, library).Err(); err != nil {
		return fmt.Errorf("the game would be incomplete:\n%w", err)
	}
	game := files{}
	if err := game.addWorld(w, library); err != nil {
		return err
	}
	if err := game.addRuntime(ctx, runtime, programName(w.Name)); err != nil {
		return err
	}
	game.addLauncher(w, library)
	game.addSums()
	archive, err := game.archive(ctx, filepath.Base(folder))
	if err != nil {
		return err
	}
	if err := game.replace(folder); err != nil {
		return err
	}
	return guard.Write(Archive(folder), archive)
}

func (f files) addWorld(w *world.World, library *loader.Library) error {
	played := *w
	played.Schema = ""
	text, err := world.Marshal(&played)
	if err != nil {
		return err
	}
	for _, asset := range w.Assets() {
		for _, name := range library.Files(string(asset)) {
			data, err := fs.ReadFile(loader.Dir(library.Folder()), name)
			if err != nil {
				return err
			}
			f[path.Join(path.Dir(worldFile), name)] = file{data: data}
		}
	}
	f[worldFile] = file{data: text}
	return nil
}

func (f files) addRuntime(ctx context.Context, runtime Runtime, name string) error {
	program, err := os.ReadFile(runtime.Executable)
	if err != nil {
		return err
	}
	f[name], f["licenses/atelier/LICENSE"] = file{program, true}, file{data: runtime.License}
	for _, library := range runtime.Libraries {
		found, err := library.Files()
		if err != nil {
			return err
		}
		for name, data := range found {
			f[path.Join("lib", name)] = file{data: data}
		}
	}
	return f.addLicences(ctx, runtime)
}

// programName needs no quoting in a desktop entry or a shell, and is not that of a game's other files.
func programName(title string) string {
	name := strings.Join(strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "-")
	const longest = 64
	if name == "" || len(name) > longest || slices.Contains([]string{"game", "lib", "licenses"}, name) {
		return "play"
	}
	return name
}

// The entry is told its own path as %k, so the folder can be anywhere. Its Exec is unescaped twice.
const desktopEntry = `[Desktop Entry]
Type=Application
Name=%s
Icon=applications-games
Categories=Game;
Terminal=false
Exec=sh -c "exec \\"\\$(dirname \\"\\$0\\")/%s\\"" %%k
`

const instructions = `Start %s with a double click.

It needs Linux on x86-64 with AVX2, an X11 or XWayland desktop, and a Vulkan driver.
Saves and settings are kept in your home folder, so this one can be moved or replaced.
`

func (f files) addLauncher(w *world.World, library *loader.Library) {
	name := programName(w.Name)
	title := strings.ReplaceAll(strings.Join(strings.Fields(Title(w)), " "), `\`, `\\`)
	f[name+".desktop"] = file{fmt.Appendf(nil, desktopEntry, title, name), true}
	f["README.txt"] = file{data: fmt.Appendf(nil, instructions, name)}
	iconName, icon := Icon(w, library)
	f[iconName] = file{data: icon}
}

// Title returns what a game is called.
func Title(w *world.World) string {
	if strings.TrimSpace(w.Name) == "" {
		return "Untitled"
	}
	return w.Name
}

// Icon returns a game's icon, and a name for its file.
func Icon(w *world.World, library *loader.Library) (name string, data []byte) {
	if loader.IsImage(string(w.Icon)) {
		if picture, err := library.Image(string(w.Icon)); err == nil {
			return "icon" + strings.ToLower(path.Ext(string(w.Icon))), picture.Encoded
		}
	}
	return "icon.svg", assets.Icon()
}
