// Package builder is the worker that runs generators and texture scripts. It is confined, and is sent all that it reads.
package builder

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/buildproto"
	"github.com/atelier/atelier/world"
)

// Main confines the process, then builds for one parent until it hangs up.
func Main(link *worker.Link[buildproto.Job, buildproto.Result]) error {
	if _, err := worker.Confine(); err != nil {
		return err
	}
	var program *scripting.Program
	for {
		job, err := link.Receive()
		if err != nil {
			return err
		}
		if program == nil || program.Path != job.Script.Path || program.Hash != job.Script.Hash() {
			program = scripting.Compile(job.Script)
		}
		if err := link.Send(build(program, job.Request)); err != nil {
			return err
		}
	}
}

// run is one call of generate, and what it has made so far.
type run struct {
	request product.Request
	path    data.Value
	random  *rand.ChaCha8

	file                        product.File
	surfaces                    []surface
	ids                         map[string]bool
	vertices, triangles, stored int
	logged                      string
}

func (r *run) reset(bool) {
	*r = run{
		request: r.request, path: r.path, logged: r.logged, ids: map[string]bool{},
		random: rand.NewChaCha8(sha256.Sum256([]byte(strconv.Itoa(r.request.Seed)))),
	}
}

func failed(at scripting.Position, message string) buildproto.Result {
	return buildproto.Result{Fault: diag.Problem{File: at.File, Line: at.Line, Column: at.Column, Message: message}}
}

// build runs a generator in an engine of its own, so that no run depends on an earlier one.
func build(program *scripting.Program, request product.Request) buildproto.Result {
	if request.Texture != "" {
		return drawTexture(program, request)
	}
	declared, exported := program.Export(api.Generate)
	if !exported && program.Problems.Err() == nil {
		return failed(declared, "a generator must export a function named generate")
	}
	var given world.Script
	path, err := data.FromJSON([]byte(cmp.Or(request.Path, "[]")))
	if err = cmp.Or(err, json.Unmarshal([]byte(request.Props), &given.Props)); err != nil {
		return failed(declared, "its props cannot be read: "+err.Error())
	}
	values, _ := program.PropsOf(&given) // Validation gives the warnings.
	r, props := &run{request: request, path: path}, vm.NewSlot(values)
	r.reset(false)
	machine := vm.New(vm.Host{Members: api.GeneratorMembers, Functions: r.functions(), Undo: r.reset, Generator: true})
	defer machine.Close()
	if fault := machine.Run(&vm.Call{Program: program, Export: api.Generate, Props: &props, Steps: api.GeneratorSteps}).Fault; fault != nil {
		if r.logged != "" {
			fault.Message += "; it last logged: " + r.logged
		}
		return failed(fault.Position, fault.Message)
	}
	encoded, err := r.encode()
	if err != nil {
		return failed(declared, err.Error())
	}
	return buildproto.Result{Product: encoded}
}

func (r *run) encode() ([]byte, error) {
	for _, s := range r.surfaces {
		checked, err := mesh.Intern(&s.Mesh)
		if err != nil {
			return nil, err
		}
		r.file.Surfaces = append(r.file.Surfaces, product.StoredSurface{Mesh: checked.Bytes(), Look: jsontext.Value(s.look)})
	}
	return json.Marshal(&r.file)
}

func (r *run) functions() map[string]vm.Function {
	return map[string]vm.Function{
		"seed":   func(call *vm.Request) error { return call.ReturnNumber(float64(r.request.Seed)) },
		"path":   func(call *vm.Request) error { return call.Return(r.path) },
		"random": func(call *vm.Request) error { return call.ReturnNumber(float64(r.random.Uint64()>>11) / (1 << 53)) },
		"add":    r.add,
		"mesh":   r.mesh,
		"log": func(call *vm.Request) error {
			call.Spend(hostSteps)
			r.logged = call.Printed()
			return nil
		},
	}
}

// hostSteps is what a call that does real work costs of the budget, beside the size of its arguments.
const hostSteps = 100

func (r *run) add(call *vm.Request) error {
	fields := call.Object(0)
	call.Spend(hostSteps)
	if len(r.file.Objects) == product.MaxObjects {
		return vm.Limit(fmt.Sprintf("a generator may add %d objects", product.MaxObjects))
	}
	if fields.Get("id") == "" {
		fields = fields.With("id", data.OfString(r.unusedID()))
	}
	text, o := fields.JSON(), new(world.Object)
	if err := cmp.Or(firstError(jsonfile.Read("", text, o, nil)), firstError(world.CheckPart(o))); err != nil {
		return err
	}
	switch {
	case r.ids[o.ID]:
		return fmt.Errorf("the ID %q is taken", o.ID)
	case o.Parent != "" && !r.ids[o.Parent]:
		return errors.New("parent: it must be an ID that g.add has returned")
	}
	if err := r.store(len(text)); err != nil {
		return err
	}
	r.ids[o.ID], r.file.Objects = true, append(r.file.Objects, text)
	return call.ReturnText(o.ID)
}

// store counts bytes of output. Encoding makes them up to a third larger.
func (r *run) store(bytes int) error {
	const room = product.MaxBytes / 16 * 11
	if r.stored += bytes; r.stored > room {
		return vm.Limit(fmt.Sprintf("a generator may make %d MiB", room>>20))
	}
	return nil
}

func (r *run) unusedID() string {
	number := len(r.ids)
	for r.ids[strconv.Itoa(number)] {
		number++
	}
	return strconv.Itoa(number)
}

// firstError leaves out a problem's position, which is in text that the author never saw.
func firstError(problems diag.Problems) error {
	for _, problem := range problems {
		if !problem.Warning {
			return diag.Problem{Path: problem.Path, Message: problem.Message, Suggestion: problem.Suggestion}
		}
	}
	return nil
}
