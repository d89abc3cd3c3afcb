// Package windowtest runs the real editor, with its real workers, on a private X server, and drives it with the mouse
// and keyboard. Every lookup waits for what it seeks, and fails the test if that never comes.
package windowtest

import (
	"cmp"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	pollPause = 40 * time.Millisecond
	// patience is generous, as a loaded machine with a software renderer is very slow. ATELIER_PATIENCE overrides it.
	patience = 3 * time.Minute
)

// Options say how to start the editor.
type Options struct {
	// World is the file to open; empty opens the sample.
	World string
	// Args go before World on the command line that TestMain's function is given.
	Args []string
	// Size is the screen's, in pixels; the window fills it. The default is 1024×640.
	Size image.Point
	// Scale is FYNE_SCALE; the default is 1.
	Scale float64
	// Home holds the user's state and settings. Give the same one again to restart as the same user.
	Home string
	// NoRenderer starts as on a machine without wgpu-native, which is much quicker where the picture does not matter.
	NoRenderer bool
	Env        []string
}

// Window is a running editor.
type Window struct {
	// Actions counts the clicks, drags, turns of the wheel, keys and typed texts so far.
	Actions int

	t         *testing.T
	display   display
	process   *os.Process
	exited    chan struct{}
	exitError error
	log       string
	questions *os.File
	answers   *os.File
	decoder   *jsontext.Decoder
	patience  time.Duration
	last      sight
}

// Start launches the editor and waits for its window. It ends with the test.
func Start(t *testing.T, options Options) *Window {
	t.Helper()
	size := cmp.Or(options.Size, image.Pt(1024, 640))
	w := &Window{t: t, display: startDisplay(t, size), exited: make(chan struct{}), patience: patience}
	if override, err := time.ParseDuration(os.Getenv("ATELIER_PATIENCE")); err == nil {
		w.patience = override
	}
	w.launchEditor(options)
	t.Cleanup(w.finish)
	w.Until("the window to fill the screen", func() bool { return w.look().Size.Sub(size).In(image.Rect(-2, -2, 3, 3)) })
	w.Until("the window to have the keyboard", func() bool {
		out, err := w.xdotool("getwindowfocus", "getwindowname").Output()
		return err == nil && strings.TrimSpace(string(out)) != ""
	})
	return w
}

func (w *Window) launchEditor(options Options) {
	executable, err := os.Executable()
	must(w.t, err)
	home := cmp.Or(options.Home, w.t.TempDir())
	editor := exec.Command(executable, options.Args...)
	if options.World != "" {
		editor.Args = append(editor.Args, options.World)
	}
	editor.Dir = home
	editor.Env = append(os.Environ(), childVariable+"=1", "DISPLAY="+w.display.name, "FYNE_DISABLE_DPI_DETECTION=1", "ATELIER_SOUND=off",
		fmt.Sprint("FYNE_SCALE=", cmp.Or(options.Scale, 1)),
		"XDG_STATE_HOME="+filepath.Join(home, ".state"), "XDG_CONFIG_HOME="+filepath.Join(home, ".config"))
	if options.NoRenderer {
		editor.Env = append(editor.Env, "ATELIER_WGPU_LIB="+filepath.Join(home, "absent.so"))
	}
	editor.Env = append(editor.Env, options.Env...)

	w.log = filepath.Join(w.display.folder, "editor.log")
	log, err := os.Create(w.log)
	must(w.t, err)
	questionsIn, questionsOut := pipe(w.t)
	answersIn, answersOut := pipe(w.t)
	editor.Stdout, editor.Stderr, editor.ExtraFiles = log, log, []*os.File{questionsIn, answersOut}
	must(w.t, editor.Start())
	for _, theirs := range []*os.File{log, questionsIn, answersOut} {
		must(w.t, theirs.Close())
	}
	w.process, w.questions, w.answers, w.decoder = editor.Process, questionsOut, answersIn, jsontext.NewDecoder(answersIn)
	go func() {
		w.exitError = editor.Wait()
		close(w.exited)
	}()
}

// finish ends the editor, first keeping a picture of the screen if the test failed.
func (w *Window) finish() {
	if w.t.Failed() {
		picture := filepath.Join(os.TempDir(), "atelier-"+strings.ReplaceAll(w.t.Name(), "/", "-")+".png")
		w.Save(picture)
		w.t.Logf("screenshot: %s\non screen: %q\nthe editor's output:\n%s", picture, names(w.last.Top), w.Output())
	}
	w.Kill()
}

func (w *Window) look() sight {
	w.t.Helper()
	must(w.t, w.answers.SetReadDeadline(time.Now().Add(w.patience)))
	var seen sight
	_, err := w.questions.Write([]byte{0})
	if err == nil {
		err = json.UnmarshalDecode(w.decoder, &seen)
	}
	if err != nil {
		w.t.Fatalf("the editor does not answer: %v", err)
	}
	w.last = seen
	return seen
}

// Until waits for a condition; what completes "waiting for".
func (w *Window) Until(what string, met func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(w.patience); !met(); time.Sleep(pollPause) {
		if time.Now().After(deadline) {
			w.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Title returns the window's title.
func (w *Window) Title() string { return w.look().Title }

// Output returns what the editor has written to its standard output and error.
func (w *Window) Output() string {
	output, err := os.ReadFile(w.log)
	must(w.t, err)
	return string(output)
}

// RequestClose does what the close button of the window's frame does.
func (w *Window) RequestClose() { w.send("key", "alt+F4") }

// ClickToExit clicks something that ends the editor, and waits for a clean exit.
func (w *Window) ClickToExit(text string) {
	w.t.Helper()
	at := Centre(w.Find(text))
	w.send("mousemove", at.X, at.Y, "click", 1)
	w.waitExit()
}

// KeyToExit presses a key that ends the editor, and waits for a clean exit.
func (w *Window) KeyToExit(chord string) {
	w.t.Helper()
	w.send("key", chord)
	w.waitExit()
}

// Quit closes a window that has nothing unsaved, and waits for a clean exit.
func (w *Window) Quit() {
	w.t.Helper()
	w.RequestClose()
	w.waitExit()
}

func (w *Window) waitExit() {
	w.t.Helper()
	select {
	case <-w.exited:
		must(w.t, w.exitError)
	case <-time.After(w.patience):
		w.t.Fatal("the editor did not exit")
	}
}

// Kill ends the editor as a crash would.
func (w *Window) Kill() {
	_ = w.process.Kill() // It may have ended already.
	<-w.exited
}

// Screenshot returns what is on the screen.
func (w *Window) Screenshot() *image.RGBA {
	w.t.Helper()
	screen, err := w.display.capture()
	must(w.t, err)
	return screen
}

// Save writes a screenshot as a PNG.
func (w *Window) Save(path string) {
	w.t.Helper()
	file, err := os.Create(path)
	must(w.t, err)
	must(w.t, png.Encode(file, w.Screenshot()))
	must(w.t, file.Close())
}

// Changed returns the share of the pixels in area that clearly differ between two screenshots.
func Changed(area image.Rectangle, before, after *image.RGBA) float64 {
	const noise = 12
	apart := func(a, b uint8) bool { return max(a, b)-min(a, b) > noise }
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a, b := before.RGBAAt(x, y), after.RGBAAt(x, y); apart(a.R, b.R) || apart(a.G, b.G) || apart(a.B, b.B) {
				count++
			}
		}
	}
	return float64(count) / float64(max(area.Dx()*area.Dy(), 1))
}
