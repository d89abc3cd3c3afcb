package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/prereq"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/qa/drill"
	"github.com/atelier/atelier/qa/drillroom"
)

type drillCommands struct {
	Drill  drillCommand  `cmd:"" help:"Run scripted plays, with faults and expectations, through real workers."`
	Replay replayCommand `cmd:"" help:"Run a capsule again, and report the first difference."`
	Demo   demoCommand   `cmd:"" help:"With no display, render the sample world, its recipes and a recovered stall."`
}

// drillFlags is what drill and replay share.
type drillFlags struct {
	JSON       bool `help:"Print each result as one line of JSON."`
	NoGraphics bool `help:"Recover without a renderer, and so without verifying a frame."`
}

func (f drillFlags) options() drill.Options {
	return drill.Options{NoGraphics: f.NoGraphics, OpenRoom: drillroom.Open}
}

func (f drillFlags) print(terminal *console, result fmt.Stringer) error {
	if f.JSON {
		return terminal.printJSON(result)
	}
	_, err := fmt.Fprintln(terminal.out, result.String())
	return err
}

// explain adds the other way out to the remedy for missing graphics.
func (drillFlags) explain(err error) error {
	if _, ok := errors.AsType[drill.GraphicsError](err); ok {
		return fmt.Errorf("%w\nOr pass --no-graphics, to recover without verifying a frame", err)
	}
	return err
}

type drillCommand struct {
	Files []string `arg:"" name:"file" help:"Drills, such as jump.drill.json."`
	drillFlags
	JUnit   string     `name:"junit" placeholder:"FILE" help:"Write the results as JUnit XML."`
	Capsule string     `placeholder:"FILE" help:"Write the first drill that fails, or else the first, with all that it needs, as one file."`
	Audio   string     `placeholder:"WAV" help:"Write what the traveler would hear in one drill, as 16-bit stereo. It needs no sound device."`
	Sweep   *tickRange `placeholder:"A:B" help:"Move the first fault to each tick from A to B, and compare each run with a clean one."`
}

type tickRange struct{ from, to int }

func (r *tickRange) UnmarshalText(text []byte) error {
	first, last, _ := strings.Cut(string(text), ":")
	from, fromErr := strconv.Atoi(first)
	to, toErr := strconv.Atoi(last)
	if fromErr != nil || toErr != nil || from < 0 || to < from {
		return fmt.Errorf("%q is not a range of ticks, such as 30:60", text)
	}
	r.from, r.to = from, to
	return nil
}

func (c *drillCommand) Run(ctx context.Context, terminal *console) error {
	// In `--junit *.drill.json` the shell hands the flag the first drill.
	junit, junitErr := claimOutput(c.JUnit, drillInputs(c.Files))
	capsule, capsuleErr := claimOutput(c.Capsule, drillInputs(c.Files))
	audio, audioErr := claimOutput(c.Audio, drillInputs(c.Files))
	if err := cmp.Or(junitErr, capsuleErr, audioErr); err != nil {
		return err
	}
	if sameFile(junit, capsule) || sameFile(junit, audio) || sameFile(capsule, audio) {
		return usageError("--audio, --junit and --capsule need a file each")
	}
	if audio != nil && (len(c.Files) > 1 || c.Sweep != nil) {
		return usageError("--audio is the sound of one run: give one drill, and no --sweep")
	}
	var results []*drill.Result
	for _, path := range c.Files {
		result, err := c.run(ctx, terminal, path)
		if err != nil {
			return c.explain(err)
		}
		if results = append(results, result); c.JSON || result.Problems == nil {
			if err := c.print(terminal, result); err != nil {
				return err
			}
		}
	}
	if err := errors.Join(writeJUnit(junit, results), c.writeCapsule(terminal, results), writeAudio(ctx, audio, results[0])); err != nil {
		return err
	}
	if slices.ContainsFunc(results, func(r *drill.Result) bool { return !r.Passed }) {
		return errReported
	}
	return nil
}

func (c *drillCommand) run(ctx context.Context, terminal *console, path string) (*drill.Result, error) {
	plan, problems := drill.Load(path)
	if printProblems(terminal, problems); plan == nil {
		return drill.Refused(path, problems), nil
	}
	result, err := c.try(ctx, terminal, plan)
	if _, lacking := errors.AsType[*prereq.Error](err); err == nil || lacking || ctx.Err() != nil {
		return result, err
	}
	problems = diag.Problems{{File: path, Message: err.Error()}}
	printProblems(terminal, problems)
	return drill.Refused(path, problems), nil
}

func (c *drillCommand) try(ctx context.Context, terminal *console, plan *drill.Plan) (*drill.Result, error) {
	options := c.options()
	if options.Digests, options.Sounds = c.Capsule != "", c.Audio != ""; c.Sweep == nil {
		return drill.Run(ctx, plan, options)
	}
	return drill.Sweep(ctx, plan, c.Sweep.from, c.Sweep.to, options, progressOn(terminal, "Sweeping"))
}

func sameFile(a, b *outputFile) bool {
	return a != nil && b != nil && realpath.Of(a.path) == realpath.Of(b.path)
}

func writeAudio(ctx context.Context, file *outputFile, result *drill.Result) error {
	if file == nil || result.Problems != nil {
		return nil
	}
	wav, err := result.Audio(ctx)
	if err != nil {
		return err
	}
	return file.write(wav)
}

func writeJUnit(file *outputFile, results []*drill.Result) error {
	if file == nil {
		return nil
	}
	report, err := drill.JUnit(results)
	if err != nil {
		return err
	}
	return file.write(report)
}

func (c *drillCommand) writeCapsule(terminal *console, results []*drill.Result) error {
	ran := slices.DeleteFunc(slices.Clone(results), func(r *drill.Result) bool { return r.Problems != nil })
	if c.Capsule == "" || len(ran) == 0 {
		return nil
	}
	chosen := ran[max(slices.IndexFunc(ran, func(r *drill.Result) bool { return !r.Passed }), 0)]
	if err := chosen.SaveCapsule(c.Capsule); err != nil {
		return err
	}
	fmt.Fprintf(terminal.messages, "Wrote %s, from %s\n", c.Capsule, chosen.Drill)
	return nil
}

type replayCommand struct {
	Capsule string `arg:"" help:"A file that drill --capsule or the editor wrote."`
	drillFlags
	AllowUnconfined bool `help:"Run its scripts even if this machine cannot confine them."`
}

func (c *replayCommand) Run(ctx context.Context, terminal *console) error {
	options := c.options()
	options.AllowUnconfined = c.AllowUnconfined
	replayed, err := drill.Replay(ctx, c.Capsule, options)
	if err != nil {
		return c.explain(err)
	}
	if replayed.Warning != "" {
		fmt.Fprintln(terminal.messages, "warning:", replayed.Warning)
	}
	if err := c.print(terminal, replayed); err != nil {
		return err
	}
	if !replayed.Identical {
		return errReported
	}
	return nil
}
