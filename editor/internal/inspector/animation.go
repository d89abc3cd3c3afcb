package inspector

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/content/animate"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/editor/internal/models"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

var (
	gaitFields = []string{"idle", "walk", "run", "jump", "fall", "sit"}
	noModel    = &mesh.Model{}
)

// animator returns the first selected object's, or with nothing selected the traveler's. A missing model has no clips.
func (in *inspector) animator() *animate.Animator {
	library := in.session.State().Library
	if len(in.selected) == 0 {
		a, _ := animate.Traveler(in.session.World().Measures(), library) // The problems list has the error.
		return &a
	}
	a, err := animate.Object(in.selected[0], library)
	if err != nil {
		a.Rig = rig.Of(noModel)
	}
	return &a
}

func (in *inspector) clips() []string { return in.animator().ClipNames() }

// bones lists those that the first selected object could be attached to.
func (in *inspector) bones() []string {
	s, o := in.session, *in.selected[0]
	o.Attachment = cmp.Or(o.Attachment, &world.Attachment{})
	find := func(id string) *world.Object { return s.World().Find(s.Place(), id) }
	if a, found := animate.Holder(&o, s.World().Measures(), find, s.State().Library); found {
		return a.BoneNames()
	}
	return nil
}

func isNPC(o *world.Object) bool { return o.NPC != nil }

func isAnimated(o *world.Object) bool { return isModel(o) || isNPC(o) && !o.Drawn() }

func (in *inspector) addAnimation() {
	a := in.animator()
	give(in.object.At("animation"), "Add an animation to", func(settings *world.Animation) {
		if !a.Walks && len(a.Clips) > 0 {
			settings.Clip = a.Clips[0].Name
		}
	})
}

func (in *inspector) objectAnimationRows(animation form.Slot) form.Part {
	walks := in.all(isNPC)
	return form.Stack(
		form.When(walks, func() form.Part { return in.gaitRows(animation, len(gaitFields)-1) }),
		form.When(func() bool { return !walks() }, func() form.Part { return in.animationRows(animation, form.Rows(animation, "clip", "speed", "stagger")) }),
	)
}

// animationRows puts what every animation has around some rows.
func (in *inspector) animationRows(animation form.Slot, rows ...form.Part) form.Part {
	return form.Stack(in.previewRow(), form.Stack(rows...), in.clipFileRows(animation.At("files")), form.Rows(animation, "events"))
}

// gaitRows shows the first few gaits of a character.
func (in *inspector) gaitRows(animation form.Slot, gaits int) form.Part {
	var parts []form.Part
	for gait, name := range gaitFields[:gaits] {
		title := func(clip string) string {
			if a := in.animator(); clip == "" && a.Has(a.Found()[gait]) {
				return "By name: " + a.Clips[a.Found()[gait]].Name
			}
			return cmp.Or(clip, "None found")
		}
		picker := form.Picker{Title: title, Options: func() []form.Option { return form.Options(append([]string{""}, in.clips()...), title) }}
		parts = append(parts, form.Labelled(animation.At(name), picker.For(animation.At(name))))
	}
	hasClip := func() bool { return in.animator().Settings.Clip != "" }
	return in.animationRows(animation, append(parts,
		form.When(hasClip, func() form.Part { return form.Rows(animation, "clip") }),
		form.Row(animation.At("speed").As("Idle speed")), form.Rows(animation, "turn"),
	)...)
}

func (in *inspector) clipFileRows(files form.Slot) form.Part {
	add := func() {
		models.Choose(in.session, func(file world.AssetPath) {
			form.Change(files, "Add clips to", func(list *[]world.AssetPath) {
				if !slices.Contains(*list, file) {
					*list = append(slices.Clip(*list), file)
				}
			})
		})
	}
	return form.Stack(form.Items(files), form.Button("import", "Add clips from a file…", add))
}

// clipPreview loops a clip in the viewport, without changing the world.
type clipPreview struct {
	shown projection.ClipPreview
	clock *fyne.Animation
}

func (in *inspector) previewRow() form.Part {
	const off = "Off"
	choice := widgets.NewChoice(nil, nil)
	choice.Open = func() {
		var items []*fyne.MenuItem
		for _, clip := range append([]string{""}, in.clips()...) {
			items = append(items, &fyne.MenuItem{Label: cmp.Or(clip, off), Checked: clip == in.preview.shown.Clip, Action: func() {
				in.previewClip(clip)
				choice.SetSelected(cmp.Or(clip, off))
			}})
		}
		widgets.DropMenus(choice, items)
	}
	return form.Titled("Preview", form.Part{View: choice, Update: func() { choice.SetSelected(cmp.Or(in.preview.shown.Clip, off)) }})
}

// previewClip shows a clip on the selected object, or on the traveler at the spawn. With "" it stops.
func (in *inspector) previewClip(clip string) {
	p, document := &in.preview, in.session.Document
	if p.clock != nil {
		p.clock.Stop()
		*p = clipPreview{}
		document.PreviewClip(p.shown)
		in.update()
	}
	if clip == "" {
		return
	}
	if p.shown = (projection.ClipPreview{Object: state.TravelerID, Clip: clip}); len(in.selected) > 0 {
		p.shown.Object = in.selected[0].ID
	}
	document.PreviewClip(p.shown)
	began := time.Now()
	p.clock = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		if seconds := time.Since(began).Seconds(); p.shown.Clip == clip && seconds-p.shown.Seconds >= 1.0/state.TicksPerSecond {
			p.shown.Seconds = seconds
			document.PreviewClip(p.shown)
		}
	}}
	p.clock.Start()
}

// characterPicker offers the built-in characters and a file. Standard is the one that an empty path stands for.
func (in *inspector) characterPicker(standard world.AssetPath, choose func(world.AssetPath)) form.Picker {
	title := func(model string) string {
		if model = cmp.Or(model, string(standard)); world.AssetPath(model).IsCharacter() {
			return form.Label(strings.TrimSuffix(path.Base(model), path.Ext(model)))
		}
		return model
	}
	return form.Picker{
		Title: title, Choose: func(model string) { choose(world.AssetPath(model)) },
		Options: func() (options []form.Option) {
			for _, model := range world.Characters() {
				options = append(options, form.Option{Value: string(model), Title: title(string(model))})
			}
			return options
		},
		More: fyne.MenuItem{Label: "A model file…", Icon: theme.Icon("model"), Action: func() { models.Choose(in.session, choose) }},
	}
}

// figureRows chooses what an NPC looks like.
func (in *inspector) figureRows() form.Part {
	model := in.object.At("model")
	picker := in.characterPicker(world.VillagerModel, func(file world.AssetPath) {
		form.Change(in.object, "Change model of", func(o *world.Object) { setModel(o, file) })
	})
	bare := func(o *world.Object) bool {
		return !o.Drawn() && len(slices.Collect(in.session.Place().Objects.Children(o.ID))) == 0
	}
	return form.Stack(
		form.When(in.all(func(o *world.Object) bool { return isModel(o) || bare(o) }), func() form.Part { return form.Labelled(model.As("Figure"), picker.For(model)) }),
		form.When(in.all(bare), func() form.Part { return form.Row(in.object.At("material").At("color").As("Coat")) }),
		form.When(in.all(func(o *world.Object) bool { return isAnimated(o) && o.Animation == nil }), func() form.Part {
			return form.Button("play", "Choose and preview its clips", in.addAnimation)
		}),
	)
}

// heroRows edits the traveler's model and clips, which show the defaults until the world has its own.
func (in *inspector) heroRows() form.Part {
	s, traveler := in.session, in.travelerSlot()
	standard := new(fields.Default[world.Animation]())
	animation := root(in, func() []*world.Animation { return []*world.Animation{cmp.Or(s.World().Measures().Animation, standard)} },
		func() string { return "the traveler" },
		func(change func(*world.Animation)) []edit.Op {
			return []edit.Op{models.UpdateTraveler(func(t *world.Traveler) {
				t.Animation = fields.Clone(cmp.Or(t.Animation, standard))
				change(t.Animation)
			})}
		})
	picker := in.characterPicker(world.TravelerModel, func(file world.AssetPath) { models.SetTraveler(s, file) })
	return form.Stack(
		form.Labelled(traveler.At("model"), picker.For(traveler.At("model"))), form.Rows(traveler, "color"),
		in.gaitRows(animation, len(gaitFields)),
	)
}

func (in *inspector) addAttachment() {
	bones := in.bones()
	held := len(bones) == 0
	if held {
		hero, _ := animate.Traveler(in.session.World().Measures(), in.session.State().Library) // The stand-in will do.
		bones = hero.BoneNames()
	}
	hand := slices.IndexFunc(bones, func(bone string) bool { return strings.Contains(strings.ToLower(bone), "hand") })
	give(in.object.At("attachment"), "Attach", func(a *world.Attachment) { a.Traveler, a.Bone = held, cmp.Or(bones[max(hand, 0):]...) })
}

func (in *inspector) attachmentRows(attachment form.Slot) form.Part {
	holder := in.objectPicker()
	holder.Title = func(id string) string { return cmp.Or(in.titleIn(in.session.Place(), id), "Its parent") }
	return form.Stack(
		form.Rows(attachment, "bone", "traveler"),
		form.When(in.all(func(o *world.Object) bool { return !o.Attachment.Traveler }), func() form.Part {
			return form.Labelled(attachment.At("holder"), withNone(holder).For(attachment.At("holder")))
		}),
		in.rowsWhen(func(o *world.Object) bool { return o.Attachment.Held() }, attachment, "position", "rotation"),
	)
}
