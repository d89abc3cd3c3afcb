// Command atelier edits, renders, plays and tests 3D worlds and their materials.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/decoding"
	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/internal/tempdir"
)

const (
	exitDone    = 0
	exitRefused = 1
	exitUsage   = 2
	exitLacking = 3
)

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`

	windowCommands
	fileCommands
	renderCommands
	recipeCommands
	modelCommands
	drillCommands
	roomCommands
	Bench struct {
		benchFrameCommands
		benchTickCommands
		benchCheckpointCommands
	} `cmd:"" help:"Measure the renderer or the simulation."`
	machineCommands
	workerCommands
}

// console is where a command writes: results to out, progress and messages to messages.
type console struct {
	out, messages io.Writer
}

// printJSON prints a result as one line.
func (c *console) printJSON(result any) error {
	return json.MarshalEncode(jsontext.NewEncoder(c.out, jsontext.AllowInvalidUTF8(true)), result, json.Deterministic(true))
}

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

// usageError is a mistake in the command line that only the command itself can see.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() {
	os.Exit(run(os.Args[1:], &console{out: os.Stdout, messages: os.Stderr}))
}

func run(args []string, terminal *console) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second interrupt ends the process at once.
	context.AfterFunc(ctx, stop)

	parser := kong.Must(&commandLine{},
		kong.Name("atelier"),
		kong.Description("Edit, render, play and test 3D worlds and their materials."),
		kong.Vars{"version": "atelier " + buildinfo.Version()},
		kong.Writers(terminal.out, terminal.messages),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.WithHyphenPrefixedParameters(true),
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeString)),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(terminal),
	)
	command, err := parser.Parse(args)
	if err != nil {
		return report(terminal.messages, usageError(err.Error()))
	}
	// A worker has to start quickly, and its parent has swept already.
	if command.Selected().Name != "worker" {
		tempdir.Sweep()
	}
	loader.SetDecoder(decoding.Decode)
	return report(terminal.messages, command.Run())
}

// decodeString keeps an argument's bytes. Kong's own mapper passes them through JSON, which spoils a path that is not UTF-8.
func decodeString(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

// report prints why a command failed and returns its exit status.
func report(messages io.Writer, err error) int {
	if err == nil {
		return exitDone
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(messages, "atelier:", err)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintln(messages, `Run "atelier --help" for usage.`)
		return exitUsage
	}
	if _, ok := errors.AsType[*prereq.Error](err); ok {
		return exitLacking
	}
	return exitRefused
}
