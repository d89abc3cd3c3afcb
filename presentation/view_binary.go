package presentation

import (
	"fmt"

	"github.com/atelier/atelier/presentation/internal/wire"
)

const (
	maxLines    = 1 << 20
	maxViewSide = 1 << 14
)

// AppendBinary appends the form in which a view crosses between processes.
func (v View) AppendBinary(buffer []byte) ([]byte, error) {
	c := wire.Writer(buffer)
	c.Fail(v.check())
	codeView(c, &v)
	return c.Finish()
}

// MarshalBinary returns what AppendBinary appends.
func (v View) MarshalBinary() ([]byte, error) { return v.AppendBinary(nil) }

// UnmarshalBinary reads and checks what AppendBinary writes.
func (v *View) UnmarshalBinary(data []byte) error {
	var read View
	c := wire.Reader(data)
	codeView(c, &read)
	c.Fail(read.check())
	if _, err := c.Finish(); err != nil {
		return fmt.Errorf("reading a view: %w", err)
	}
	*v = read
	return nil
}

func codeView(c *wire.Coder, v *View) {
	codeFormat(c)
	codeVec3(c, &v.Camera.Eye)
	codeVec3(c, &v.Camera.Target)
	c.Float64s(&v.Camera.FOV, &v.Time)
	c.Ints(&v.Width, &v.Height, &v.Samples)
	c.Flags(&v.Camera.Orthographic, &v.Draft, &v.Grid, &v.Shrinkable)
	wire.Byte(c, &v.Channel)
	wire.Byte(c, &v.Preset)
	wire.List(c, &v.Selection, maxObjects, codeName)
	wire.List(c, &v.Lines, maxLines, func(c *wire.Coder, line *Line) {
		codeVec3(c, &line.From)
		codeVec3(c, &line.To)
		codeRGB(c, &line.Color)
	})
}

func (v *View) check() error {
	var c checker
	c.point("the eye", v.Camera.Eye)
	c.point("the target", v.Camera.Target)
	within(&c, "the field of view", v.Camera.FOV, 0, 180)
	within(&c, "the time", v.Time, -1<<53, 1<<53)
	within(&c, "the width", v.Width, 0, maxViewSide)
	within(&c, "the height", v.Height, 0, maxViewSide)
	within(&c, "the number of samples", v.Samples, 0, 4)
	c.require(v.Channel <= AlphaChannel, "the channel is unknown")
	c.require(v.Preset <= High, "the preset is unknown")
	for _, line := range v.Lines {
		c.point("a line's start", line.From)
		c.point("a line's end", line.To)
		c.color("a line's colour", line.Color)
	}
	return c.err
}
