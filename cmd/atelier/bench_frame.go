package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render"
)

const (
	warmUpFrames = 3
	mostFrames   = 100_000
	// In each frame the camera turns this many degrees around its target, and time moves on by a frame.
	degreesPerFrame = 0.1
	secondsPerFrame = 1.0 / 60
)

type benchFrameCommands struct {
	Frame benchFrameCommand `cmd:"" help:"Time a world's frames, from the request to the pixels, with the camera moving."`
}

type benchFrameCommand struct {
	shot
	Frames        int    `default:"30" placeholder:"N" help:"How many frames to time (30)."`
	RedrawShadows bool   `help:"Draw every shadow map afresh in each frame."`
	Draft         bool   `help:"Draw at the quality used on a slow adapter while the camera moves."`
	Shading       string `default:"auto" enum:"auto,forward,deferred" placeholder:"auto|forward|deferred" help:"Shade as triangles are drawn, or afterwards in compute shaders (auto: by the adapter)."`
	Output        string `short:"o" placeholder:"PNG" help:"Save the last frame."`
	JSON          bool   `help:"Print JSON."`
}

type frameReport struct {
	Adapter  string  `json:"adapter"`
	MedianMs float64 `json:"medianMs"`
	P95Ms    float64 `json:"p95Ms"`
	// OverlappedMs is the mean time between frames when each is read while the next is drawn.
	OverlappedMs float64      `json:"overlappedMs"`
	Passes       []passReport `json:"passes"`
}

type passReport struct {
	Name     string  `json:"name"`
	MedianMs float64 `json:"medianMs"`
}

func (c *benchFrameCommand) Run(ctx context.Context, terminal *console) error {
	if c.Frames < 1 || c.Frames > mostFrames {
		return usageError(fmt.Sprintf("--frames must be from 1 to %d", mostFrames))
	}
	s, err := c.compose(ctx, terminal, c.Output)
	if err != nil {
		return err
	}
	renderer, err := s.open()
	if err != nil {
		return err
	}
	defer renderer.Close()
	if s.view.Draft = c.Draft; c.Shading != "auto" {
		renderer.Deferred = c.Shading == "deferred"
	}
	run := flight{canvas: renderer.NewCanvas(s.assets), view: s.view, redrawShadows: c.RedrawShadows}
	run.canvas.Stage(s.scene)
	picture, err := run.canvas.Picture(ctx, s.view)
	if err != nil {
		return err
	}
	run.pixels = picture.Pix
	report, err := run.measure(ctx, c.Frames)
	if err != nil {
		return err
	}
	printNotices(terminal, renderer)
	if s.output != nil {
		if err := s.output.writePNG(picture); err != nil {
			return err
		}
	}
	if report.Adapter = renderer.Adapter().Name; c.JSON {
		return terminal.printJSON(report)
	}
	fmt.Fprintf(terminal.out, "%s, %d×%d, %d frames\n", report.Adapter, c.Size.X, c.Size.Y, c.Frames)
	fmt.Fprintf(terminal.out, "median %.2f ms, p95 %.2f ms; %.2f ms with readback overlapped\n", report.MedianMs, report.P95Ms, report.OverlappedMs)
	for _, pass := range report.Passes {
		fmt.Fprintf(terminal.out, "  %-10s %8.2f ms\n", pass.Name, pass.MedianMs)
	}
	return nil
}

// flight is a camera circling a scene.
type flight struct {
	canvas        *render.Canvas
	view          presentation.View
	pixels        []byte
	redrawShadows bool
}

func (f *flight) next(ctx context.Context) (*render.Frame, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	camera := &f.view.Camera
	arm := mgl64.Rotate3DY(mgl64.DegToRad(degreesPerFrame)).Mul3x1(mgl64.Vec3(camera.Eye).Sub(mgl64.Vec3(camera.Target)))
	camera.Eye = presentation.Vec3(arm.Add(mgl64.Vec3(camera.Target)))
	if f.view.Time += secondsPerFrame; f.redrawShadows {
		f.canvas.RedrawShadows()
	}
	return f.canvas.Draw(f.view)
}

func (f *flight) measure(ctx context.Context, frames int) (report frameReport, err error) {
	var whole []time.Duration
	passes := map[string][]time.Duration{}
	for i := -warmUpFrames; i < frames; i++ {
		frame, err := f.next(ctx)
		if err != nil {
			return report, err
		}
		timing, err := frame.Read(f.pixels)
		if err != nil {
			return report, err
		}
		if i < 0 {
			continue
		}
		whole = append(whole, timing.Took)
		for _, pass := range timing.Passes {
			if passes[pass.Name] == nil {
				// A frame without the pass counts as no time.
				passes[pass.Name], report.Passes = make([]time.Duration, frames), append(report.Passes, passReport{Name: pass.Name})
			}
			passes[pass.Name][i] = pass.Took
		}
	}
	for i, pass := range report.Passes {
		report.Passes[i].MedianMs = quantileMs(passes[pass.Name], 0.5)
	}
	report.MedianMs, report.P95Ms = quantileMs(whole, 0.5), quantileMs(whole, 0.95)
	report.OverlappedMs, err = f.overlapped(ctx, frames)
	return report, err
}

func (f *flight) overlapped(ctx context.Context, frames int) (meanMs float64, err error) {
	began := time.Now()
	var previous *render.Frame
	for i := range frames + 1 {
		var frame *render.Frame
		if i < frames {
			frame, err = f.next(ctx)
		}
		if previous != nil {
			_, readErr := previous.Read(f.pixels)
			err = errors.Join(err, readErr)
		}
		if previous = frame; err != nil {
			return 0, err
		}
	}
	return inMs(time.Since(began) / time.Duration(frames)), nil
}

func quantileMs(times []time.Duration, share float64) float64 {
	slices.Sort(times)
	return inMs(times[min(int(share*float64(len(times))), len(times)-1)])
}

func inMs(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
