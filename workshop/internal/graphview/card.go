package graphview

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"golang.org/x/image/draw"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
	"github.com/atelier/atelier/world/surface"
)

const (
	cardRadius  = 6
	portRadius  = 4.5
	plateMargin = 8
	spanWidth   = 56
	remarkLine  = 13
	remarkLines = 3
	rowTextSize = 11.5
	leastTitle  = 8.5
	// leastText is the fewest pixels of height at which text can be read, and so the least that a row needs.
	leastText = 8.5
)

// spanArea is where the range of a card's result is written, above its wires.
var spanArea = geom.Rect{Min: geom.Point{draft.CardWidth + 7, -9}, Max: geom.Point{draft.CardWidth + 7 + spanWidth, 5}}

// look is all that decides a card's picture and texts, so a card is drawn again only when it changes.
type look struct {
	*content
	thumbnail      *image.RGBA
	probed         surface.Value
	selected, solo bool
	// lit is the row whose port is under the pointer, litResult or litNothing.
	lit int
	// unfit has a bit for each port that the dragged wire cannot go to, then one for the result.
	unfit       uint64
	zoom, scale float64
}

const (
	litNothing = -1
	// litResult stands for a card's first result, and the numbers after it for the others.
	litResult = 40
)

// card is one node on the sheet.
type card struct {
	id    string
	shape draft.Shape
	at    geom.Point
	// sources spells the wires from each of its results.
	sources []string

	wanted, drawn look
	picture       *image.RGBA
	lettering     lettering
	labelShown    bool
	label         label
}

func (c *card) rect() geom.Rect { return geom.Rect{Min: c.at, Max: c.at.Add(c.shape.Size())} }

// reach is the most that the card's picture and texts may cover.
func (c *card) reach() geom.Rect {
	area := c.rect().Union(spanArea.Moved(c.at)).Grown(plateMargin)
	area.Max = area.Max.Add(geom.Point{0, 2 * (remarkLines + 1) * remarkLine})
	return area
}

func (c *card) rowCount() int { return len(c.shape.Ports) + len(c.shape.Settings) }

// field is the part of a row that is edited in place.
func (c *card) field(row int) geom.Rect {
	area := c.shape.Row(row)
	return geom.Rect{Min: area.Min.Add(geom.Point{9, 1.5}), Max: area.Max.Sub(geom.Point{7, 1.5})}
}

// stamp returns the card's picture, first bringing it up to date.
func (c *card) stamp(colors *palette) stamp {
	density := c.wanted.zoom * c.wanted.scale
	if c.wanted != c.drawn {
		c.drawn = c.wanted
		c.lettering.reset(c.drawn.zoom, c.drawn.scale)
		(&cardPainter{card: c, look: &c.drawn, palette: colors, density: density}).draw()
	}
	origin := c.at.Times(density).Rounded()
	c.lettering.put(origin, c.drawn.scale)
	return stamp{c.picture, pixelOf(origin)}
}

// cardPainter draws one card. Its areas are in graph units from the card's corner.
type cardPainter struct {
	*look
	card    *card
	palette *palette
	density float64
	picture *image.RGBA
}

func (p *cardPainter) detailed() bool { return showsRows(p.density) }

func showsRows(density float64) bool { return draft.RowHeight*density >= leastText }

// style returns text that stays readable as the card shrinks.
func (p *cardPainter) style(size float64, c color.NRGBA) textStyle {
	return textStyle{size: size, color: c, least: leastText / p.scale}
}

// pixels snaps an area to whole pixels, which keeps its edges sharp.
func (p *cardPainter) pixels(area geom.Rect) geom.Rect {
	area = area.Times(p.density)
	return geom.Rect{Min: area.Min.Rounded(), Max: area.Max.Rounded()}
}

func (p *cardPainter) fill(area geom.Rect, radius float64, c color.NRGBA) {
	raster.Fill(p.picture, p.pixels(area), radius*p.density, c)
}

// ink fades the texts of an unused card.
func (p *cardPainter) ink(c color.NRGBA) color.NRGBA {
	if p.unused {
		return shades.Blend(c, p.palette.card, 0.3)
	}
	return c
}

func (p *cardPainter) draw() {
	body := geom.Rect{Max: p.card.shape.Size()}
	remark := p.remarkLines()
	extent := body
	if len(remark) > 0 {
		extent.Max[1] += float64(len(remark))*p.remarkPitch() + 8
	}
	covered := extent
	if p.span != "" && p.detailed() {
		covered = covered.Union(spanArea)
	}
	p.picture = image.NewRGBA(raster.Pixels(covered.Times(p.density).Grown(max(plateMargin*p.density, 4))))
	p.card.picture = p.picture

	raster.Shadow(p.picture, p.pixels(extent.Moved(geom.Point{0, 2})), cardRadius*p.density, 5*p.density, color.NRGBA{A: 150})
	p.drawRemark(remark, body, extent)
	p.fill(body, cardRadius, p.palette.card)
	p.drawThumbnail()
	p.drawHeader(body)
	for i := range p.card.rowCount() {
		p.drawRow(i)
	}
	for i, result := range p.card.shape.Results {
		if style := p.style(rowTextSize, p.ink(p.palette.text)); p.detailed() {
			style.align = fyne.TextAlignTrailing
			p.card.lettering.write(result.Label, p.card.field(i-len(p.results)).Moved(geom.Point{-2, 0}), style)
		}
	}
	p.drawOutline(body)
	p.drawPorts()
	for _, text := range p.card.lettering.prints {
		text.drawOn(p.picture)
	}
}

func (p *cardPainter) alarm() color.NRGBA {
	if p.isError {
		return p.palette.bad
	}
	return p.palette.warn
}

func (p *cardPainter) remarkStyle() textStyle {
	return p.style(10, shades.Blend(p.alarm(), color.White, 0.45))
}

func (p *cardPainter) remarkPitch() float64 { return max(remarkLine, (leastText+2)/p.density) }

func (p *cardPainter) remarkLines() []string {
	switch {
	case !p.detailed():
	case p.remark != "":
		return wrap(p.remark, draft.CardWidth-12, p.remarkStyle(), p.zoom, remarkLines)
	case p.unused:
		return []string{"Unused"}
	}
	return nil
}

// drawRemark hangs the card's first problem below it.
func (p *cardPainter) drawRemark(lines []string, body, extent geom.Rect) {
	if len(lines) == 0 {
		return
	}
	back, style := shades.Blend(p.palette.ground, p.alarm(), 0.26), p.remarkStyle()
	if style.object = p.remark != ""; p.remark == "" {
		back, style.color = shades.Blend(p.palette.ground, p.palette.card, 0.6), p.palette.muted
	}
	p.fill(extent, cardRadius, back)
	for i, line := range lines {
		top := body.Max[1] + 4 + float64(i)*p.remarkPitch()
		p.card.lettering.write(line, geom.Rect{Min: geom.Point{6, top}, Max: geom.Point{draft.CardWidth - 6, top + p.remarkPitch()}}, style)
	}
}

func (p *cardPainter) drawThumbnail() {
	area := geom.Rect{Min: geom.Point{0, draft.HeaderHeight}, Max: geom.Point{draft.CardWidth, draft.HeaderHeight + p.card.shape.Thumbnail}}
	if p.thumbnail == nil {
		p.fill(area, 0, p.palette.field)
	} else {
		draw.ApproxBiLinear.Scale(p.picture, raster.Pixels(p.pixels(area)), p.thumbnail, p.thumbnail.Rect, draw.Src, nil)
	}
	if p.unused {
		p.fill(area, 0, shades.Fade(p.palette.card, 0.35))
	}
	if p.solo {
		p.drawSoloBadge(area)
	}
	if p.probed.Type == surface.Any || !p.detailed() || p.card.shape.Thumbnail < draft.ThumbnailHeight {
		return
	}
	pill := geom.Rect{Min: geom.Point{4, area.Max[1] - 4 - max(16, (leastText+3)/p.density)}, Max: geom.Point{draft.CardWidth - 4, area.Max[1] - 4}}
	text := geom.Rect{Min: pill.Min.Add(geom.Point{5, 0}), Max: pill.Max}
	style, reading := p.style(11, p.palette.accent), draft.ValueText(p.probed)
	if x := p.probed.XYZ; !p.fits(reading, text, style) {
		reading = draft.Brief(x[0], 2) + " " + draft.Brief(x[1], 2) + " " + draft.Brief(x[2], 2)
	}
	pill.Max[0] = min(text.Min[0]+p.card.lettering.write(reading, text, style)+5, pill.Max[0])
	p.fill(pill, 4, shades.Fade(p.palette.ground, 0.88))
}

// drawSoloBadge marks the card that the preview shows alone.
func (p *cardPainter) drawSoloBadge(thumbnail geom.Rect) {
	badge := geom.Rect{Min: thumbnail.Min, Max: thumbnail.Min.Add(geom.Point{44, 12}.Times(max(1, 0.9/p.zoom)))}
	badge.Max[0] = min(badge.Max[0], draft.CardWidth)
	p.fill(badge, 0, p.palette.accent)
	p.card.lettering.write("SOLO", badge, textStyle{size: 9, least: leastTitle, bold: true, color: p.palette.ground, align: fyne.TextAlignCenter})
}

// drawHeader lets the header grow down over the thumbnail from afar, so that the name stays readable.
func (p *cardPainter) drawHeader(body geom.Rect) {
	header := geom.Rect{Max: geom.Point{draft.CardWidth, draft.HeaderHeight}}
	titled := !labelled(p.zoom)
	if titled {
		header.Max[1] = max(draft.HeaderHeight, (leastTitle+3)/p.zoom)
	}
	tint := p.header
	if p.unused {
		tint = shades.Blend(tint, p.palette.card, 0.45)
	}
	raster.Fill(raster.Clip(p.picture, p.pixels(header)), p.pixels(body), cardRadius*p.density, tint)
	if !titled {
		return
	}
	line := geom.Rect{Min: geom.Point{8, 0}, Max: header.Max.Sub(geom.Point{10, 0})}
	white := color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	line.Min[0] += 6 + p.card.lettering.write(p.title, line, textStyle{size: 12, least: leastTitle, bold: 12*p.density > leastText, color: p.ink(white)})
	if !p.detailed() {
		return
	}
	kind := p.style(10, shades.Blend(tint, white, 0.68))
	kind.align = fyne.TextAlignTrailing
	if p.fits(p.kind, line, kind) {
		p.card.lettering.write(p.kind, line, kind)
	}
	// Half a range would mislead. The plate keeps wires from striking it through.
	if span := p.style(10, TypeColor(p.spanType)); p.span != "" && p.fits(p.span, spanArea, span) {
		plate := spanArea
		plate.Min[0], plate.Max[0] = plate.Min[0]-2, plate.Min[0]+p.card.lettering.write(p.span, spanArea, span)+2
		p.fill(plate, 3, shades.Fade(p.palette.ground, 0.85))
	}
}

func (p *cardPainter) fits(text string, area geom.Rect, style textStyle) bool {
	return float64(fyne.MeasureText(text, style.sizeAt(p.zoom), fyne.TextStyle{}).Width) <= area.Size()[0]*p.zoom
}

func (p *cardPainter) drawRow(index int) {
	r, field := &p.rows[index], p.card.field(index)
	line := geom.Rect{Min: field.Min.Add(geom.Point{5, 0}), Max: field.Max.Sub(geom.Point{5, 0})}
	label, value := p.style(rowTextSize, p.ink(p.palette.muted)), p.style(rowTextSize, p.ink(p.palette.text))
	switch r.kind {
	case labelRow:
		line.Min[0] -= 3
		if r.wired || !r.optional {
			label.color = value.color
		}
	case colorRow:
		if r.label != "" {
			line.Min[0], field.Min[0] = line.Min[0]-3, field.Centre()[0]
			line.Max[0] = field.Min[0]
		}
		p.fill(field, 3, r.swatch)
	case stopsRow:
		DrawRamp(raster.Clip(p.picture, p.pixels(field)), r.stops)
	case curveRow:
		p.fill(field, 3, p.palette.field)
		DrawCurve(p.picture, p.pixels(field.Grown(-2)), r.points, max(p.density, 1), p.ink(p.palette.text))
	case choiceRow, pathRow:
		p.fill(field, 3, p.palette.edge)
	case numberRow, vectorRow:
		p.fill(field, 3, p.palette.field)
		filled := geom.Rect{Min: field.Min, Max: geom.Point{field.Min[0] + field.Size()[0]*r.fill, field.Max[1]}}
		raster.Fill(raster.Clip(p.picture, p.pixels(filled)), p.pixels(field), 3*p.density, shades.Fade(p.palette.accent, 0.3))
	}
	if !p.detailed() {
		return
	}
	if r.kind == choiceRow {
		line.Min[0], line.Max[0] = line.Min[0]-1, line.Max[0]-6
		if r.label != "" {
			line.Min[0], line.Max[0] = line.Min[0]+1, line.Max[0]-3
		}
		p.drawChevron(geom.Point{field.Max[0] - 7, field.Centre()[1]})
	}
	if r.kind == labelRow {
		value.color = shades.Blend(p.palette.muted, p.palette.card, 0.35)
	}
	if r.broken {
		label.color, value.color = p.palette.bad, p.palette.bad
	}
	if r.label != "" {
		value.align = fyne.TextAlignTrailing
	} else if r.kind == vectorRow {
		value.align = fyne.TextAlignCenter
	}
	if r.kind == labelRow { // What stands in for a wire gives way to the label.
		line.Min[0] += p.card.lettering.write(r.label, line, label) + 6
		if p.fits(r.text, line, value) {
			p.card.lettering.write(r.text, line, value)
		}
		return
	}
	line.Max[0] -= p.card.lettering.write(r.text, line, value) + 3
	if r.kind != choiceRow || p.fits(r.label, line, label) { // A choice speaks for itself.
		p.card.lettering.write(r.label, line, label)
	}
}

func (p *cardPainter) drawChevron(at geom.Point) {
	var points []geom.Point
	for _, offset := range []geom.Point{{-3, -1.5}, {0, 1.5}, {3, -1.5}} {
		points = append(points, at.Add(offset).Times(p.density))
	}
	raster.Polyline(p.picture, points, 1.3*p.density, p.palette.muted)
}

func (p *cardPainter) drawOutline(body geom.Rect) {
	ink, width := shades.Fade(p.palette.text, 0.1), 1.0
	switch {
	case p.selected:
		ink, width = p.palette.accent, 2
	case p.remark != "":
		ink, width = p.alarm(), 1.5
	}
	width = max(width*min(p.density, p.scale), 1)
	raster.Outline(p.picture, p.pixels(body).Grown(float64(int(width-0.5))), (cardRadius+1)*p.density, width, ink)
}

func (p *cardPainter) drawPorts() {
	for i, port := range p.card.shape.Ports {
		r := &p.rows[i]
		p.drawPort(p.card.shape.Input(port.Name), r.port, r.wired, i)
	}
	for i, carries := range p.results {
		p.drawPort(p.card.shape.Result(i), carries, true, litResult+i)
	}
}

// drawPort draws a number's port as a circle and a triple's as a square, so that colour is not the only sign.
func (p *cardPainter) drawPort(at geom.Point, carries surface.Type, solid bool, index int) {
	radius, ink := max(portRadius*p.density, 2), TypeColor(carries)
	switch {
	case p.unfit&(1<<index) != 0:
		radius, ink = radius*0.7, p.palette.edge
	case p.lit == index:
		radius, ink = radius*1.35, shades.Blend(ink, color.White, 0.4)
	}
	mark := func(radius float64, c color.NRGBA) {
		centre := at.Times(p.density)
		if carries == surface.Vec3 {
			raster.Fill(p.picture, geom.Rect{Min: centre, Max: centre}.Grown(radius*0.92), radius*0.35, c)
		} else {
			raster.Disc(p.picture, centre, radius, c)
		}
	}
	mark(radius+p.density, p.palette.ground)
	mark(radius, ink)
	if !solid {
		mark(radius-1.6*p.density, p.palette.ground)
	}
}
