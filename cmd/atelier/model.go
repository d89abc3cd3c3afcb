package main

import (
	"fmt"
	"strings"

	"github.com/atelier/atelier/assets/loader"
)

type modelCommands struct {
	Model struct {
		Info modelInfoCommand `cmd:"" help:"Describe a glTF or GLB model as it is drawn at rest."`
	} `cmd:"" help:"Look at models."`
	Export exportCommand `cmd:"" help:"Write a place as a GLB file, with its recipes baked."`
}

type modelInfoCommand struct {
	File string `arg:"" help:"A .gltf or .glb file."`
	JSON bool   `help:"Print JSON."`
}

func (c *modelInfoCommand) Run(terminal *console) error {
	model, err := loader.Inspect(c.File)
	if err != nil {
		return err
	}
	for _, warning := range model.Warnings {
		fmt.Fprintf(terminal.messages, "%s: warning: %s\n", c.File, warning)
	}
	info := model.Info()
	if c.JSON {
		return terminal.printJSON(info)
	}
	_, err = fmt.Fprintf(terminal.out, "triangles   %d\nmaterials   %d\nskins       %d (%d joints at most)\nanimations  %d %s\nbounds      %.6g to %.6g\n",
		info.Triangles, info.Materials, info.Skins, info.MaxJoints, info.Animations, strings.Join(info.Clips, ", "), info.Bounds.Min, info.Bounds.Max)
	if info.Lights > 0 {
		fmt.Fprintf(terminal.out, "lights      %d\n", info.Lights)
	}
	if len(info.Cameras) > 0 {
		fmt.Fprintf(terminal.out, "cameras     %s\n", strings.Join(info.Cameras, ", "))
	}
	if len(info.Variants) > 0 {
		fmt.Fprintf(terminal.out, "variants    %s\n", strings.Join(info.Variants, ", "))
	}
	return err
}
