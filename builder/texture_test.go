package builder

import (
	"image"
	"image/color"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/worker/buildproto"
	"github.com/atelier/atelier/world"
)

func drawnBy(source, query string) buildproto.Result {
	texture, _ := world.ParseTexture("t.ts?" + query)
	return build(scripting.Compile(scriptfile.Read(fstest.MapFS{"t.ts": {Data: []byte(source)}}, "t.ts", nil)), product.TextureRequest(texture))
}

// drawn runs some statements, which begin on line 3, on a canvas of 32 by 32.
func drawn(body, query string) buildproto.Result {
	const head = `export const props = { tint: "#ff0000", size: 8, on: false, at: [0, 0, 0], text: "", seed: 1 }` + "\nexport function draw(c) { c.width = c.height = 32\n"
	return drawnBy(head+body+"\n}", query)
}

func pixelsOf(t *testing.T, result buildproto.Result) *image.NRGBA {
	t.Helper()
	pixels, err := decoded(t, result).Image.Decode()
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

func TestTheCanvasPaints(t *testing.T) {
	type at struct{ X, Y int }
	red, green, black, none := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{A: 255}, color.NRGBA{}
	for _, c := range []struct {
		body, query string
		want        map[at]color.NRGBA
	}{
		{`c.fillStyle = c.props.tint; c.fillRect(0, 0, c.props.size, 4)`, "", map[at]color.NRGBA{{7, 3}: red, {8, 3}: none}},
		{`c.fillStyle = c.props.tint; c.fillRect(0, 0, c.props.size, 4)`, "tint=00FF00&size=9.5&gone=1", map[at]color.NRGBA{{8, 3}: green, {9, 3}: {0, 255, 0, 128}}},
		{`if (c.props.on && c.props.text === "1/2 & 3") c.fillRect(c.props.at[1], 0, 1, 1)`, "on=true&at=0,5,0&text=1%2F2 %26 3", map[at]color.NRGBA{{5, 0}: black}},
		{`c.arc(16, 16, 12, 0, 7); c.moveTo(20, 16); c.arc(16, 16, 4, 0, -7, true); c.fill()`, "", map[at]color.NRGBA{{16, 16}: none, {16, 7}: black, {5, 5}: none}},
		{`c.lineWidth = 4; c.strokeRect(8, 8, 16, 16)`, "", map[at]color.NRGBA{{6, 6}: black, {25, 16}: black, {16, 16}: none, {5, 16}: none}},
		{`c.lineWidth = 4; c.lineCap = "round"; c.moveTo(-900, 16); c.lineTo(16, 16); c.stroke()`, "", map[at]color.NRGBA{{0, 15}: black, {16, 16}: black, {19, 16}: none, {8, 19}: none}},
		{`c.save(); c.translate(16, 0); c.rotate(Math.PI / 2); c.fillStyle = "hsl(120 100% 50%)"; c.fillRect(0, 0, 8, 2); c.restore(); c.fillRect(0, 0, 1, 1)`, "",
			map[at]color.NRGBA{{14, 7}: green, {17, 1}: none, {0, 0}: black}},
		{`c.wrap = true; c.fillRect(30, -2, 4, 4)`, "", map[at]color.NRGBA{{31, 0}: black, {1, 0}: black, {0, 31}: black, {2, 0}: none}},
		{`c.fillStyle = {from: [0.5, 0], to: [2.5, 0], stops: [[1, "lime"], [0, "red"]]}; c.fillRect(0, 0, 9, 1)`, "", map[at]color.NRGBA{{0, 0}: red, {1, 0}: {128, 128, 0, 255}, {8, 0}: green}},
		{`c.fillStyle = "#ff0"; c.fillRect(0, 0, 9, 1); c.globalCompositeOperation = "multiply"; c.fillStyle = "rgb(0, 255, 255)"; c.fillRect(0, 0, 2, 1); c.clearRect(1, 0, 1, 1)`, "",
			map[at]color.NRGBA{{0, 0}: green, {1, 0}: none}},
		{`c.font = "bold 40px serif"; c.textAlign = "center"; c.textBaseline = "middle"; c.fillText("I", 16, 16)`, "", map[at]color.NRGBA{{16, 16}: black, {2, 16}: none}},
		{`c.putPixels(new Uint8ClampedArray([255, 0, 0, 255, 0, 255, 0, 255]), 3, 4, 1)`, "", map[at]color.NRGBA{{3, 4}: red, {3, 5}: green}},
		{`c.scale(1e300, 1e300); c.scale(1e300, 0); c.rect(-1, -1, 1e300, 2); c.arc(0, 0, 1e300, -1e308, 1e308, true); c.fill(); c.stroke(); c.width = 32`, "", map[at]color.NRGBA{{3, 4}: none}},
	} {
		pixels := pixelsOf(t, drawn(c.body, c.query))
		for p, want := range c.want {
			if got := pixels.NRGBAAt(p.X, p.Y); got != want {
				t.Errorf("%s: %v is %v, not %v", c.body, p, got, want)
			}
		}
	}
}

func TestOnlyTheSeedChangesATexturesRandomNumbers(t *testing.T) {
	hash := func(query string) string {
		return decoded(t, drawn(`c.fillRect(c.random() * 30, Math.random() * 30, 2, 2)`, query)).Hash
	}
	if hash("") != hash("size=3") || hash("") == hash("seed=2") {
		t.Error("the picture does not follow the seed alone")
	}
}

func TestABadTextureFailsWithItsLine(t *testing.T) {
	for body, want := range map[string]string{
		`c.fillStyle = "bleu"`:                        `canvas.fillStyle: "bleu" is not a colour`,
		`c.strokeStyle = {stops: [[0, "red"]]}`:       "{from, to, stops}",
		`c.width = 5000`:                              "from 1 to 2048",
		`c.lineCap = "flat"`:                          `not one of "butt"`,
		`c.fillRect(0, 0, NaN, 1)`:                    "argument 3 must be a finite number",
		`c.putPixels([1, 2, 3], 0, 0, 1)`:             "whole rows",
		`for (;;) c.arc(0, 0, 9999, 0, 7)`:            "a path may have",
		`c.width = 2048; for (;;) c.height = 2048`:    "steps",
		`c.log("hello"); throw new Error("no paint")`: "no paint; it last logged: hello",
	} {
		if fault := drawn(body, "").Fault; fault.Line != 3 || !strings.Contains(fault.Message, want) {
			t.Errorf("%s: got %v, want %s", body, fault, want)
		}
	}
	if fault := drawn("", "size=big").Fault; !strings.Contains(fault.Message, `props.size: "big" is not of the kind`) {
		t.Errorf("got %v", fault)
	}
	if fault := drawnBy("export function generate() {}", "").Fault; !strings.Contains(fault.Message, "named draw") {
		t.Errorf("got %v", fault)
	}
}

func TestTheShippedTexturesDraw(t *testing.T) {
	for _, script := range assets.Textures() {
		pixels, colors := pixelsOf(t, drawnBy(string(script.Text()), "")), map[color.NRGBA]bool{}
		for x := range pixels.Rect.Dx() {
			colors[pixels.NRGBAAt(x, pixels.Rect.Dy()*3/8)] = true
		}
		if !pixels.Opaque() || len(colors) < 3 {
			t.Errorf("%s is see-through, or has only %d colours", script.Name, len(colors))
		}
	}
}
