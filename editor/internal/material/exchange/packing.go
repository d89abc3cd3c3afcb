package exchange

import (
	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/internal/widgets"
)

const (
	greenUp, greenDown = "Green up (OpenGL)", "Green down (DirectX)"
	narrow, wide       = "8 bits", "16 bits"
)

var presets = map[string]bake.Preset{"glTF": bake.GLTF, "Godot": bake.Godot, "Unity": bake.Unity, "Unreal": bake.Unreal}

// packingForm returns the rows that say how a bake's files are laid out, and a function that reads them.
func packingForm() (rows fyne.CanvasObject, chosen func() bake.Options) {
	normals, bits := widgets.NewChoice([]string{greenUp, greenDown}, func(string) {}), widgets.NewChoice([]string{narrow, wide}, func(string) {})
	preset := widgets.NewChoice([]string{"glTF", "Godot", "Unity", "Unreal"}, func(engine string) {
		if normals.SetSelected(greenUp); presets[engine].Convention() == bake.DirectX {
			normals.SetSelected(greenDown)
		}
	})
	preset.SetSelected("glTF")
	normals.SetSelected(greenUp)
	bits.SetSelected(narrow)
	rows = widgets.Column(6,
		widgets.HelpRow("Pack for", "Puts roughness, metalness and occlusion in the channels that the engine reads.", preset),
		widgets.HelpRow("Normals", "Choosing an engine picks its own convention.", normals),
		widgets.HelpRow("Channels", "16 bits keep a height map free of steps.", bits))
	return rows, func() bake.Options {
		options := bake.Options{Preset: presets[preset.Selected()], Normals: bake.OpenGL, Bits: 8}
		if normals.Selected() == greenDown {
			options.Normals = bake.DirectX
		}
		if bits.Selected() == wide {
			options.Bits = 16
		}
		return options
	}
}
