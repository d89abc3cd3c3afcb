package scripts

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/systems/sounds"
	"github.com/atelier/atelier/world"
)

// checkSound refuses what is neither a preset nor a file that travels with the world.
func (s *System) checkSound(name string) error {
	presets := world.SoundPreset("").Values()[1:]
	switch {
	case world.AssetKindOf(name) == world.SoundRef:
		return s.checkKnown(name)
	case slices.Contains(presets, name):
		return nil
	}
	return diag.Problem{Message: fmt.Sprintf("%.60q is not a built-in sound, nor a WAV, Ogg or MP3 file", name), Suggestion: diag.Suggest(name, presets)}
}

func (s *System) playSound(r *vm.Request) error {
	shot, given := sounds.Shot(r.Text(0), s.positionOf(s.attached(s.hook.in.entity))), data.EmptyObject
	if r.Spend(querySteps); r.Has(1) {
		given = r.Object(1)
	}
	var options world.SoundOptions
	if err := readFields(given, &options); err != nil {
		return err
	}
	if err := s.checkSound(shot.Source); err != nil {
		return err
	}
	if shot.Volume, shot.Pitch, shot.Range, shot.Bus = options.Volume, options.Pitch, options.Range, options.Bus; options.At != nil {
		shot.Position = *options.At
	}
	return s.later(func() { s.with.Sounds.Play(shot) })
}

func (s *System) playMusic(r *vm.Request) error {
	const usualFade, longestFade = 2, 60
	if r.Data(0) == data.NullValue {
		return s.later(func() { s.with.Sounds.SetMusic(nil) })
	}
	music := &sounds.Music{Source: r.Text(0), Fade: usualFade}
	if r.Has(1) {
		music.Fade = min(max(r.Number(1), 0), longestFade)
	}
	if music.Source != "" {
		if err := s.checkSound(music.Source); err != nil {
			return err
		}
	}
	return s.later(func() { s.with.Sounds.SetMusic(music) })
}

func (s *System) setVolume(r *vm.Request) error {
	const loudest = 4
	bus, volume := world.Bus(r.Text(0)), r.Number(1)
	if !slices.Contains(bus.Values(), string(bus)) {
		return diag.Problem{Message: fmt.Sprintf("there is no bus %.48q", bus), Suggestion: diag.Suggest(string(bus), bus.Values())}
	}
	return s.later(func() { s.with.Sounds.SetVolume(bus, min(max(volume, 0), loudest)) })
}
