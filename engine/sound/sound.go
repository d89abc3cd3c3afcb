// Package sound plays soundscapes through the mixer's and the speaker's workers, or mixes them into a file.
package sound

import (
	"maps"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/worker/soundproto"
	"github.com/atelier/atelier/world"
)

const (
	tickPeriod = time.Second / state.TicksPerSecond
	// A mixer that is this many ticks behind is taken to hang, and a worker that has failed is left for retryAfter.
	mostUnanswered = 5 * state.TicksPerSecond
	retryAfter     = 10 * time.Second
)

// Player is what the user hears. Its workers start with the first sound, and nothing that befalls them holds up play.
// It is safe for goroutines, and a nil one is silent.
type Player struct {
	clock clockwork.Clock
	// notify tells the user of a problem. It must not block.
	notify func(text string)

	mutex   sync.Mutex
	mixer   *worker.Process[soundproto.Mix]
	speaker *worker.Process[soundproto.Play]
	// Nothing is played before retry, and told holds each notice that has been given.
	retry      time.Time
	told       map[string]bool
	unanswered int
	sounding   bool
	restart    bool
	closed     bool
	running    sync.WaitGroup

	volumes state.Volumes
	yaw     *float64
	// preview counts the previews, so that one which is replaced ends.
	preview int
}

// NewPlayer returns a player with no worker yet.
func NewPlayer(clock clockwork.Clock, notify func(text string)) *Player {
	return &Player{clock: clock, notify: notify, told: map[string]bool{}}
}

func (p *Player) locked(work func()) {
	if p != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		work()
	}
}

// SetVolumes gives the user's own volume for each bus. One that is left out is 1.
func (p *Player) SetVolumes(volumes state.Volumes) {
	p.locked(func() { p.volumes = maps.Clone(volumes) })
}

// Face turns the ears the way that the camera looks, in place of the traveler's own.
func (p *Player) Face(yaw float64) { p.locked(func() { p.yaw = &yaw }) }

// Silence ends every voice and any preview. The next sounds are read from their files again.
func (p *Player) Silence() {
	p.locked(func() { p.restart, p.sounding, p.preview = true, false, p.preview+1 })
}

// EndPreview stops the sound that Preview began.
func (p *Player) EndPreview() { p.locked(func() { p.preview++ }) }

// Play sounds one tick of a world whose files are in a folder.
func (p *Player) Play(folder string, scape state.Soundscape) {
	p.locked(func() {
		if p.preview++; p.yaw != nil {
			scape.Yaw = *p.yaw
		}
		p.play(folder, scape)
	})
}

func (p *Player) play(folder string, scape state.Soundscape) {
	muted := p.volumes != nil && p.volumes[world.MasterBus] == 0
	if p.closed || muted || p.mixer == nil && (len(scape.Voices)+len(scape.Shots) == 0 || p.clock.Now().Before(p.retry)) {
		return
	}
	if p.mixer == nil {
		if err := p.start(); err != nil {
			p.fail("Sound is off: " + err.Error())
			return
		}
	}
	if p.unanswered++; p.unanswered > mostUnanswered {
		p.fail("Sound is off for a moment, because the mixer stopped answering.")
		return
	}
	p.mixer.Share(folder, loader.Dir(folder))
	p.mixer.Send(soundproto.Mix{Folder: folder, Restart: p.restart, Ticks: []state.Soundscape{scape}, Volumes: p.volumes})
	p.restart = false
}

func (p *Player) start() (err error) {
	// What a worker says after it has been replaced is passed over.
	var speaker *worker.Process[soundproto.Play]
	current := func(work func()) {
		p.locked(func() {
			if p.speaker == speaker {
				work()
			}
		})
	}
	ended := func(error) {
		current(func() { p.fail("Sound is off for a moment, because one of its workers ended.") })
	}
	speaker, err = worker.Start[soundproto.Play](worker.Spec{Kind: worker.Speaker}, worker.Handler[soundproto.Trouble]{
		Report: func(trouble soundproto.Trouble) {
			current(func() { p.fail("Play goes on without sound: " + trouble.Why + ".") })
		},
		Exit: ended,
	})
	if p.speaker, p.unanswered = speaker, 0; err != nil {
		return err
	}
	p.mixer, err = worker.Start[soundproto.Mix](worker.Spec{Kind: worker.Mixer, Files: true}, worker.Handler[soundproto.Mixed]{
		Report: func(mixed soundproto.Mixed) { current(func() { p.mixed(mixed) }) },
		Exit:   ended,
	})
	return err
}

func (p *Player) mixed(mixed soundproto.Mixed) {
	p.unanswered, p.sounding = p.unanswered-1, mixed.Sounding
	p.speaker.Send(soundproto.Play{Samples: mixed.Samples})
	for _, problem := range mixed.Problems {
		p.tell("A sound cannot be played: " + problem)
	}
}

func (p *Player) tell(text string) {
	if !p.told[text] {
		p.told[text] = true
		p.notify(text)
	}
}

func (p *Player) fail(notice string) {
	p.stop()
	p.retry = p.clock.Now().Add(retryAfter)
	p.tell(notice)
}

func end[Command any](process *worker.Process[Command], running *sync.WaitGroup) {
	if process != nil {
		process.Kill()
		running.Go(func() { <-process.Done() })
	}
}

func (p *Player) stop() {
	end(p.mixer, &p.running)
	end(p.speaker, &p.running)
	p.mixer, p.speaker, p.sounding = nil, nil, false
}

// Preview plays a sound once outside a play, until it ends or is replaced, and then calls done on another goroutine.
func (p *Player) Preview(folder string, voice state.Voice, done func()) {
	if p == nil {
		done()
		return
	}
	p.Silence()
	voice.Key, voice.Loop, voice.Range = "preview", false, 0
	p.locked(func() {
		mine := p.preview
		p.sounding = true
		p.running.Go(func() {
			defer done()
			ticker := p.clock.NewTicker(tickPeriod)
			defer ticker.Stop()
			for going := true; going; <-ticker.Chan() {
				p.locked(func() {
					if going = p.preview == mine && p.sounding; going {
						p.play(folder, state.Soundscape{Voices: []state.Voice{voice}})
						going = p.mixer != nil
					}
				})
			}
		})
	})
}

// Close ends the workers.
func (p *Player) Close() {
	if p != nil {
		p.locked(func() {
			p.closed = true
			p.stop()
		})
		p.running.Wait()
	}
}
