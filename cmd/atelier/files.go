package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/shipped"
	"github.com/atelier/atelier/content/schema"
	"github.com/atelier/atelier/content/validate"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/world"
)

type fileCommands struct {
	New      newCommand      `cmd:"" help:"Write a new world from a template."`
	Validate validateCommand `cmd:"" help:"Check worlds, recipes, drills and arrangements."`
	Fmt      fmtCommand      `cmd:"" help:"Rewrite worlds, recipes, drills and arrangements in canonical form."`
	Schema   schemaCommand   `cmd:"" help:"Print the JSON Schema of a file format, for a text editor."`
}

type newCommand struct {
	File     string `arg:"" help:"The file to write, such as yard.world.json. It is never overwritten."`
	Template string `default:"meadow" help:"What to start from: empty, meadow, garden or keep."`
}

func (c *newCommand) Run(terminal *console) error {
	template, known := assets.Template(strings.ToLower(c.Template))
	if !known {
		return usageError(diag.Problem{
			Message:    fmt.Sprintf("there is no template %q: choose one of %s", c.Template, strings.Join(assets.Templates(), ", ")),
			Suggestion: diag.Suggest(c.Template, assets.Templates()),
		}.Error())
	}
	w, problems := world.Parse(c.Template, template)
	if w == nil {
		return problems
	}
	data, err := world.Marshal(w)
	if err != nil {
		return err
	}
	if err := atomicfile.WriteNew(c.File, data); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and is left as it is", c.File)
	} else if err != nil {
		return err
	}
	fmt.Fprintf(terminal.messages, "Wrote %s\n", c.File)
	return shipped.Provide(w, realpath.Dir(c.File))
}

type validateCommand struct {
	Files []string `arg:"" name:"file" help:"Files of any kind; each is known by its content."`
	JSON  bool     `help:"Print the result as JSON."`
}

func (c *validateCommand) Run(terminal *console) error {
	all := diag.Problems{}
	for _, path := range c.Files {
		file, problems := validate.Read(path)
		if file != nil {
			problems = append(problems, file.CheckNeighbours()...)
		}
		if all = append(all, problems...); c.JSON {
			continue
		}
		printProblems(terminal, problems)
		if problems.Err() == nil {
			fmt.Fprintf(terminal.out, "%s: valid %s\n", path, file.Kind.Name)
		}
	}
	if c.JSON {
		if err := printVerdict(terminal, all); err != nil {
			return err
		}
	}
	if all.Err() != nil {
		return errReported
	}
	return nil
}

func printProblems(terminal *console, problems diag.Problems) {
	if len(problems) > 0 {
		fmt.Fprintln(terminal.messages, problems)
	}
}

// printVerdict lists warnings apart, so that "problems" is empty exactly when "ok" is true.
func printVerdict(terminal *console, all diag.Problems) error {
	only := func(warnings bool) diag.Problems {
		return slices.DeleteFunc(slices.Clone(all), func(p diag.Problem) bool { return p.Warning != warnings })
	}
	return terminal.printJSON(struct {
		OK       bool          `json:"ok"`
		Problems diag.Problems `json:"problems"`
		Warnings diag.Problems `json:"warnings"`
	}{all.Err() == nil, only(false), only(true)})
}

type fmtCommand struct {
	Files []string `arg:"" name:"file" help:"Files of any kind. If one is refused, none is rewritten."`
	Check bool     `help:"Rewrite nothing: list the files that are not canonical, and fail if there are any."`
}

func (c *fmtCommand) Run(terminal *console) error {
	var changed []atomicfile.File
	refused := false
	for _, path := range c.Files {
		file, problems := validate.Read(path)
		if printProblems(terminal, problems); file == nil {
			refused = true
			continue
		}
		canonical, err := file.Canonical()
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if bytes.Equal(canonical, file.Data) {
			continue
		}
		if err := atomicfile.CheckReplaceable(path); err != nil && !c.Check {
			return err
		}
		changed = append(changed, atomicfile.File{Name: path, Data: canonical})
	}
	if refused {
		return errReported
	}
	for _, file := range changed {
		if !c.Check {
			if err := atomicfile.Write(file.Name, file.Data); err != nil {
				return err
			}
		}
		fmt.Fprintln(terminal.out, file.Name)
	}
	if c.Check && changed != nil {
		return errReported
	}
	return nil
}

type schemaCommand struct {
	Format string `arg:"" help:"The format: world, recipe, drill or arrangement."`
}

func (c *schemaCommand) Run(terminal *console) error {
	var names []string
	for _, kind := range validate.Kinds() {
		if names = append(names, kind.Name); !strings.EqualFold(kind.Name, c.Format) {
			continue
		}
		text, err := schema.Generate(kind.Name, kind.Type)
		if err == nil {
			_, err = terminal.out.Write(text)
		}
		return err
	}
	return usageError(fmt.Sprintf("there is no format %q: choose one of %s", c.Format, strings.Join(names, ", ")))
}
