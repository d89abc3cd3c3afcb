package editor

import (
	"fmt"
	"io"
	"log"
	"os"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/atelier/atelier/assets"
	_ "github.com/atelier/atelier/editor/internal/locale" // Quiets Fyne's start.
	"github.com/atelier/atelier/editor/internal/preferences"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/internal/widgets/theme"
)

const appID = "atelier"

// newApp returns the themed application, or a *prereq.Error where no window can be opened.
func newApp() (fyne.App, error) {
	if err := CheckDisplay(); err != nil {
		return nil, err
	}
	metadata := fyne.AppMetadata{Name: "Atelier", Migrations: map[string]bool{"fyneDo": true}}
	app.SetMetadata(metadata)
	a := app.NewWithID("") // The ID comes later, so that Fyne leaves the preferences' file to package preferences.
	metadata.ID = appID
	app.SetMetadata(metadata)
	preferences.Keep(a.Preferences(), a.Storage().RootURI().Path())
	a.SetIcon(fyne.NewStaticResource("atelier.svg", assets.Icon()))
	a.Settings().SetTheme(theme.Dark())
	return a, nil
}

// screenPixels is the primary screen's usable size, as CheckDisplay found it.
var screenPixels fyne.Size

// fitScreen returns wanted, or as much of it as the screen has room for.
func fitScreen(a fyne.App, wanted fyne.Size) fyne.Size {
	if screenPixels.IsZero() {
		return wanted
	}
	const share = 0.94
	scale := share / a.Settings().Scale()
	return wanted.Min(fyne.NewSize(screenPixels.Width*scale, screenPixels.Height*scale))
}

// CheckDisplay says why no window can be opened, and what to do about it, or returns nil. It opens a hidden one,
// because Fyne ends the process where it cannot. It must be called from the main goroutine.
func CheckDisplay() (err error) {
	// GLFW logs some failures, and panics on the next call.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			err = noDisplay()
		}
	}()
	if glfw.Init() != nil {
		return noDisplay()
	}
	defer glfw.Terminate()
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		_, _, width, height := monitor.GetWorkarea()
		screenPixels = fyne.NewSize(float32(width), float32(height))
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	window, err := glfw.CreateWindow(1, 1, "", nil, nil)
	if err != nil {
		return &prereq.Error{
			What:   fmt.Sprintf("the display cannot show an OpenGL window: %v", err),
			Remedy: "Install your graphics driver, or Mesa's. On Debian and Ubuntu: sudo apt install libgl1 libgl1-mesa-dri libglx-mesa0",
		}
	}
	window.Destroy()
	return nil
}

func noDisplay() error {
	what := "there is no display to open a window on: DISPLAY is not set"
	if name := os.Getenv("DISPLAY"); name != "" {
		what = fmt.Sprintf("the display %q cannot be opened", name)
	}
	return &prereq.Error{
		What:   what,
		Remedy: `Run this from a desktop session, or through "ssh -X". With no display, try "atelier demo -o DIR" or "atelier render".`,
	}
}
