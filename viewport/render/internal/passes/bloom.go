package passes

import (
	"github.com/atelier/atelier/viewport/internal/framegraph"
	"github.com/atelier/atelier/viewport/internal/wgpu"
)

const bloomLevels = 5

var extractProgram, spreadProgram = filterProgram("filter", "extract"), filterProgram("filter", "spread")

// bloom blurs what is brighter than white, down a chain of smaller images and back up.
type bloom struct {
	noResources
	extract, shrink, spread wgpu.Pipeline
}

func (b *bloom) prepare(f *frame) {
	if *b = (bloom{}); f.hasBloom() {
		b.extract, b.shrink, b.spread = f.program(extractProgram), f.program(shrinkProgram), f.program(spreadProgram)
	}
}

func (b *bloom) declare(f *frame) {
	if !ready(b.extract, b.shrink, b.spread) {
		return
	}
	var levels [bloomLevels]framegraph.Handle
	levels[0] = filter(f, "bloom", b.extract, 4, filterInputs{source: f.color})
	for i := 1; i < bloomLevels; i++ {
		levels[i] = filter(f, "bloom", b.shrink, 4<<i, filterInputs{source: levels[i-1]})
	}
	f.bloom = levels[bloomLevels-1]
	for i := bloomLevels - 2; i >= 0; i-- {
		f.bloom = filter(f, "bloom", b.spread, 4<<i, filterInputs{source: levels[i], coarser: f.bloom})
	}
}
