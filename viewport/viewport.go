package viewport

import (
	"image"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/bindings"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools"
)

// Viewport shows frames, lays handles and icons over them, and turns input into edits.
type Viewport struct {
	widget.BaseWidget
	// OnCapture, unless it is nil, is told when the pointer is captured for looking around, and when it is given back.
	OnCapture func(captured bool)
	// OnPlayKey, unless it is nil, is called when a key goes down during play.
	OnPlayKey func()

	host     Host
	tools    *tools.Controller
	settings Settings
	layers   *layers
	frame    Frame

	playing, running, covered bool
	// scale is the pixels in one of Fyne's units.
	scale float64
	// A key that has been used to fly or walk is consumed: its repeats trigger no shortcut until it is released.
	held, consumed map[fyne.KeyName]bool
	play           playInput
	// sharpen asks for the frame that follows a draft, and dab keeps a resting brush at work.
	sharpen, dab delayedCall
}

// New returns a viewport with nothing in it.
func New(host Host) *Viewport {
	v := &Viewport{host: host, tools: tools.New(host, time.Now), scale: 1, held: map[fyne.KeyName]bool{}, consumed: map[fyne.KeyName]bool{}}
	v.layers, v.play.bindings = newLayers(v), bindings.Default()
	v.ExtendBaseWidget(v)
	v.settings = Settings{}.withDefaults()
	v.tools.SetSettings(v.settings.forTools())
	return v
}

// CreateRenderer implements fyne.Widget.
func (v *Viewport) CreateRenderer() fyne.WidgetRenderer { return v.layers }

// SetContent changes what is shown. The camera stays where it is, but for the first place, which it frames.
func (v *Viewport) SetContent(c Content) {
	if c.Playing != v.playing {
		clear(v.held)
	}
	v.playing, v.running, v.covered = c.Playing, c.Running, c.Covered
	v.tools.SetContent(tools.Content{
		World: c.World, Place: c.Place, Effective: c.Effective, Scene: c.Scene, Assets: c.Assets,
		Selection: c.Selection, Inside: c.Inside, Playing: c.Playing, Running: c.Running, Paused: c.Paused,
		Survey: c.Survey, NPCs: c.NPCs, Shot: c.Shot,
	})
	if !v.running || v.covered {
		v.releasePointer()
	}
	v.refresh()
}

// Settings returns the settings, with their defaults filled in.
func (v *Viewport) Settings() Settings { return v.settings }

// SetSettings changes the tool and the guides.
func (v *Viewport) SetSettings(s Settings) {
	v.settings = s.withDefaults()
	v.tools.SetSettings(v.settings.forTools())
	v.refresh()
}

// Direct returns the view in which to draw a scene now, and whether another frame should follow at once.
// Call it just before each frame, from any goroutine. A view with no width needs no drawing.
//
// A scene that holds the local traveler is seen through its place's play camera. While things move on an adapter
// too slow to keep up, the view is a small draft, and a sharp one is asked for once they rest.
func (v *Viewport) Direct(scene *presentation.Scene) (view presentation.View, again bool) {
	return v.tools.Planner.Plan(scene, time.Now())
}

// Present shows a frame, and releases the one before it.
func (v *Viewport) Present(frame Frame) {
	v.replace(frame)
	v.tools.Planner.Measured(frame.View.Draft, frame.Software, frame.Took)
	v.tools.SetPresentedView(frame.View)
	v.refresh()
}

func (v *Viewport) replace(frame Frame) {
	if v.frame.Release != nil {
		defer v.frame.Release()
	}
	v.frame = frame
	v.sharpen.stop()
	v.layers.picture.Refresh()
}

// Close abandons any drag and releases the frame on show.
func (v *Viewport) Close() {
	v.tools.Cancel()
	v.dab.stop()
	v.replace(Frame{})
}

// refresh runs after every change. It asks the host for a frame if one is needed, sends play input, and redraws the overlay.
func (v *Viewport) refresh() {
	const dabInterval = 70 * time.Millisecond
	size := mgl64.Vec2{float64(v.Size().Width), float64(v.Size().Height)}
	pixels := image.Pt(int(math.Round(size[0]*v.scale)), int(math.Round(size[1]*v.scale)))
	if v.covered {
		pixels = image.Point{}
	}
	v.tools.Resize(size, pixels)
	if v.tools.UpdatePlan() {
		v.host.Redraw()
	}
	if v.frame.View.Draft && !v.tools.Busy() {
		v.sharpen.ensure(v.tools.Planner.SettleDelay(), v.host.Redraw)
	}
	if v.tools.Ticking() {
		v.dab.ensure(dabInterval, func() { v.tools.Tick(); v.refresh() })
	}
	v.steer()
	v.layers.drawOverlay()
}

// delayedCall runs a function on Fyne's goroutine after a delay.
type delayedCall struct{ timer *time.Timer }

// ensure schedules the call unless it is already scheduled.
func (a *delayedCall) ensure(delay time.Duration, call func()) {
	if a.timer != nil {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		fyne.Do(func() {
			if a.timer == timer {
				a.timer = nil
				call()
			}
		})
	})
	a.timer = timer
}

func (a *delayedCall) stop() {
	if a.timer != nil {
		a.timer.Stop()
		a.timer = nil
	}
}
