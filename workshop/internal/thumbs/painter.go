package thumbs

import (
	"image"

	"github.com/atelier/atelier/world/surface"
)

// Painter draws off the UI thread, one job at a time. Of the jobs asked for meanwhile, only the last is drawn.
type Painter struct {
	// Post runs a function on the UI thread, where Paint is called and Done receives the pictures.
	Post func(func())
	Done func(map[string]*image.RGBA)
	// Image finds a picture that a recipe names. It may be nil.
	Image func(path string) *image.NRGBA

	wanted Job
	busy   bool
}

// Paint asks for a job's pictures, unless they are those last asked for.
func (p *Painter) Paint(job Job) {
	if job == p.wanted {
		return
	}
	if p.wanted = job; !p.busy {
		p.start()
	}
}

func (p *Painter) start() {
	job := p.wanted
	p.busy = true
	go func() {
		pictures := Draw(job, Images(job.Graph.Recipe, p.Image))
		p.Post(func() {
			p.busy = false
			p.Done(pictures)
			if p.wanted != job && !p.busy {
				p.start()
			}
		})
	}()
}

// Images gathers the pictures that a recipe names and that find, which may be nil, has.
func Images(recipe *surface.Recipe, find func(path string) *image.NRGBA) map[string]*image.NRGBA {
	if find == nil {
		return nil
	}
	images := map[string]*image.NRGBA{}
	for _, path := range recipe.Images() {
		if picture := find(path); picture != nil {
			images[path] = picture
		}
	}
	return images
}
