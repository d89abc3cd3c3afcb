// Package textures is the controls for an image that a script draws: the choice of the script, and a field for each prop.
package textures

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/editor/internal/scripts"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

// Options lists the ready-made texture scripts, and then the world's own.
func Options(s *session.Session) (options []form.Option) {
	listed := map[string]bool{}
	for _, script := range assets.Textures() {
		options, listed[script.Path()] = append(options, form.Option{Value: script.Path(), Title: "Script: " + strings.ToLower(script.Summary)}), true
	}
	for _, file := range scripts.Known(s) {
		if !listed[file] && scripting.Compile(s.State().Library.Script(file)).Has(api.Draw) {
			options = append(options, form.Option{Value: file, Title: "Script: " + Title(file)})
		}
	}
	return options
}

// Title is the name of an image's file.
func Title(image string) string {
	return image[strings.LastIndexByte(world.FileOf(image), '/')+1 : len(world.FileOf(image))]
}

// Providing returns a choice of image that first copies a ready-made script into the world's folder.
func Providing(s *session.Session, choose func(image string)) func(image string) {
	return func(image string) {
		shipped := assets.Textures()
		if i := slices.IndexFunc(shipped, func(script assets.Script) bool { return script.Path() == image }); i < 0 || s.ProvideScript(image, shipped[i].Text()) {
			choose(image)
		}
	}
}

// Ask has the user choose a texture script and its values, starting from an image's name, which may be any other.
func Ask(s *session.Session, image string, chosen func(image string)) {
	if _, drawn := world.ParseTexture(image); !drawn {
		first := assets.Textures()[0]
		if image = first.Path(); !s.ProvideScript(image, first.Text()) {
			return
		}
	}
	var whole form.Part
	slot := form.Root(form.Subject[string]{
		Values:  func() []*string { return []*string{&image} },
		Commit:  func(_ string, change func(*string)) { change(&image); whole.Update() },
		Preview: func(func(*string)) {}, Cancel: func() { whole.Update() }, Refuse: s.Refuse,
	})
	picker := form.Picker{Title: Title, Options: func() []form.Option { return Options(s) }, Choose: Providing(s, slot.SetText)}
	whole = form.Stack(thumbnail(s, &image), form.Titled("Script", picker.For(slot)), propRows(s, slot))
	whole.Update()
	open := true
	s.OnChange(func(session.Change) {
		if open {
			whole.Update()
		}
	})
	finish := func() { open = false }
	widgets.ShowDialog(s.Window, widgets.Dialog{
		Title: "Texture script", Content: widgets.Sized(widgets.MessageWidth, 0, whole.View), Size: fyne.NewSize(0, 520), Dismissed: finish,
		Actions: []widgets.Action{{Title: "Cancel", Run: finish}, {Title: "Use", Primary: true, Run: func() { finish(); chosen(image) }}},
	})
}

// thumbnail keeps the last picture while the next is drawn.
func thumbnail(s *session.Session, image *string) form.Part {
	const side = 160
	picture, shown := &canvas.Image{FillMode: canvas.ImageFillContain}, ""
	picture.SetMinSize(fyne.NewSquareSize(side))
	return form.Part{View: widgets.Backed(theme.Well, picture), Update: func() {
		library := s.State().Library
		if drawn, err := library.Image(*image); err == nil && drawn.Hash != shown {
			if pixels, err := library.Thumbnail(*image); err == nil {
				picture.Image, shown = pixels, drawn.Hash
				picture.Refresh()
			}
		}
	}}
}
