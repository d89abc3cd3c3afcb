package builder

import (
	"bytes"
	"crypto/sha256"
	"image"
	"image/png"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/builder/internal/canvas"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/worker/buildproto"
	"github.com/atelier/atelier/world"
)

// defaultSide is the size of a canvas whose script gives it none.
const defaultSide = 256

// drawing is one call of a texture script's draw.
type drawing struct {
	*canvas.Canvas
	seed   data.Value
	random *rand.ChaCha8
	// given holds the settings as the script wrote them, and saved what save has remembered.
	given      map[string]data.Value
	saved      []savedStyle
	pathPoints int
	logged     string
}

type savedStyle struct {
	canvas.Style
	given map[string]data.Value
}

func (d *drawing) reset(bool) {
	*d = drawing{
		Canvas: canvas.New(image.Pt(defaultSide, defaultSide)), seed: d.seed, logged: d.logged,
		random: rand.NewChaCha8(sha256.Sum256([]byte(d.seed))), given: maps.Clone(initialSettings),
	}
}

// drawTexture runs one variant of a texture script, in an engine of its own.
func drawTexture(program *scripting.Program, request product.Request) buildproto.Result {
	declared, exported := program.Export(api.Draw)
	if !exported && program.Problems.Err() == nil {
		return failed(declared, "a texture script must export a function named draw")
	}
	texture, _ := world.ParseTexture(request.Texture)
	use := program.TextureUse(texture)
	// A value with no prop is only warned of, so that removing a prop breaks no image.
	maps.DeleteFunc(use.Props, func(name string, _ jsontext.Value) bool {
		return !slices.ContainsFunc(program.Props, func(prop scripting.Prop) bool { return prop.Name == name })
	})
	values, misfits := program.PropsOf(use)
	if len(misfits) > 0 {
		return failed(declared, diag.Problem{Path: misfits[0].Path, Message: misfits[0].Message}.Error())
	}
	d, props := &drawing{seed: values.Get("seed")}, vm.NewSlot(values)
	d.reset(false)
	machine := vm.New(vm.Host{Members: api.CanvasMembers, Functions: d.functions(), Undo: d.reset, Generator: true, Name: "canvas"})
	defer machine.Close()
	if fault := machine.Run(&vm.Call{Program: program, Export: api.Draw, Props: &props, Steps: api.TextureSteps}).Fault; fault != nil {
		if d.logged != "" {
			fault.Message += "; it last logged: " + d.logged
		}
		return failed(fault.Position, fault.Message)
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, d.Image()); err != nil {
		return failed(declared, err.Error())
	}
	encoded, err := json.Marshal(&product.File{Image: file.Bytes()})
	if err != nil {
		return failed(declared, err.Error())
	}
	return buildproto.Result{Product: encoded}
}

// functions returns the canvas's members. Each pays for the pixels that it has touched.
func (d *drawing) functions() map[string]vm.Function {
	const workPerStep, callSteps = 8, 4
	functions := map[string]vm.Function{
		"random": func(call *vm.Request) error { return call.ReturnNumber(float64(d.random.Uint64()>>11) / (1 << 53)) },
		"log": func(call *vm.Request) error {
			call.Spend(hostSteps)
			d.logged = call.Printed()
			return nil
		},
	}
	for _, group := range []map[string]vm.Function{d.pathFunctions(), d.paintFunctions(), d.stateFunctions(), d.settingFunctions()} {
		for name, function := range group {
			functions[name] = func(call *vm.Request) error {
				err := function(call)
				call.Spend(callSteps + d.Work/workPerStep)
				d.Work = 0
				return err
			}
		}
	}
	return functions
}
