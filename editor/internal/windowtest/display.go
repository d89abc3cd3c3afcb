package windowtest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// managerSettings make the window fill the screen with no frame, so that window and screen coordinates agree.
const managerSettings = `<openbox_config xmlns="http://openbox.org/3.4/rc">
<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
<mouse><context name="Desktop"><mousebind button="Left" action="Press"><action name="Focus"/></mousebind></context></mouse>
<applications><application class="*"><decor>no</decor><maximized>yes</maximized><focus>yes</focus></application></applications>
</openbox_config>`

// display is a private X server with a window manager.
type display struct {
	name, folder string
}

func startDisplay(t *testing.T, size image.Point) display {
	t.Helper()
	d := display{folder: t.TempDir()}
	numberIn, numberOut := pipe(t)
	// -r turns key repeat off: a loaded machine would otherwise repeat a key that is let go late.
	server := exec.Command("Xvfb", "-displayfd", "3", "-nolisten", "tcp", "-noreset", "-r", "-dpi", "96",
		"-fbdir", d.folder, "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	server.ExtraFiles = []*os.File{numberOut}
	launch(t, server)
	must(t, numberOut.Close())
	number, err := bufio.NewReader(numberIn).ReadString('\n')
	must(t, err)
	d.name = ":" + strings.TrimSpace(number)

	settings := filepath.Join(d.folder, "openbox.xml")
	must(t, os.WriteFile(settings, []byte(managerSettings), 0o600))
	manager := exec.Command("openbox", "--sm-disable", "--config-file", settings, "--startup", "echo ready")
	manager.Env = append(os.Environ(), "DISPLAY="+d.name, "XDG_CACHE_HOME="+d.folder)
	readyIn, readyOut := pipe(t)
	manager.Stdout = readyOut
	launch(t, manager)
	must(t, readyOut.Close())
	for lines := bufio.NewScanner(readyIn); lines.Text() != "ready"; {
		if !lines.Scan() {
			t.Fatal("openbox ended before it was ready")
		}
	}
	return d
}

func pipe(t *testing.T) (in, out *os.File) {
	t.Helper()
	in, out, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() { _, _ = in.Close(), out.Close() })
	return in, out
}

// launch starts a helper program and ends it with the test.
func launch(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatalf("%v (window tests need the packages xvfb, xdotool and openbox; make test installs them)", err)
	}
	t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		_ = command.Wait()
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// capture reads the screen from the file that Xvfb draws into, which is in the XWD format.
func (d display) capture() (*image.RGBA, error) {
	const headerSize, width, height, bytesPerLine, colors, colorSize = 0, 4, 5, 12, 19, 12
	data, err := os.ReadFile(filepath.Join(d.folder, "Xvfb_screen0"))
	if err != nil {
		return nil, err
	}
	header := func(word int) int { return int(binary.BigEndian.Uint32(data[4*word:])) }
	screen := &image.RGBA{
		Pix:    data[header(headerSize)+header(colors)*colorSize:],
		Stride: header(bytesPerLine),
		Rect:   image.Rect(0, 0, header(width), header(height)),
	}
	for i := 0; i+3 < len(screen.Pix); i += 4 {
		screen.Pix[i], screen.Pix[i+2], screen.Pix[i+3] = screen.Pix[i+2], screen.Pix[i], 0xff
	}
	return screen, nil
}
