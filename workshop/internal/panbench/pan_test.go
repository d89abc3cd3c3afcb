package panbench

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"golang.org/x/sys/unix"

	"github.com/atelier/atelier/workshop"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

var (
	window     fyne.Window
	windowSize = fyne.NewSize(1440, 860)
)

// TestMain gives the main thread to Fyne, when there are benchmarks to run.
func TestMain(m *testing.M) {
	if flag.Parse(); flag.Lookup("test.bench").Value.String() == "" {
		return
	}
	app.SetMetadata(fyne.AppMetadata{ID: "panbench", Migrations: map[string]bool{"fyneDo": true}})
	a := app.New()
	window = a.NewWindow("Pan")
	window.SetPadded(false)
	window.Resize(windowSize)
	a.Lifecycle().SetOnStarted(func() { go func() { os.Exit(m.Run()) }() })
	window.ShowAndRun()
}

// gridRecipe has most of its nodes in a grid, where each reads one or two of the columns before it.
func gridRecipe(rows, columns int) *surface.Recipe {
	recipe := &surface.Recipe{Format: surface.NewestFormat}
	id := func(column, row int) string { return fmt.Sprintf("node%d_%d", column, row%rows) }
	add := func(n surface.Node) surface.Link {
		recipe.Nodes = append(recipe.Nodes, n)
		return surface.Link{Node: n.ID}
	}
	position := add(surface.Node{ID: "position", Op: "input", Source: "localPosition"})
	var last []surface.Link
	for column := range columns {
		last = nil
		for row := range rows {
			node := surface.Node{ID: id(column, row), Op: "sin", A: position}
			if column > 0 {
				node.Op, node.A.Node, node.B.Node = []surface.Op{"add", "multiply"}[row%2], id(column-1, row), id(max(column-1-row%2, 0), row+3)
			}
			last = append(last, add(node))
		}
	}
	for i := 0; len(last) > 2; i++ {
		last = append(last[2:], add(surface.Node{ID: fmt.Sprint("sum", i), Op: "add", A: last[0], B: last[1]}))
	}
	shine := add(surface.Node{ID: "shine", Op: "dot", A: last[0], B: last[1]})
	recipe.Outputs = surface.Outputs{Color: last[0].Node, Emission: last[1].Node, Roughness: shine.Node, Metalness: shine.Node}
	return recipe
}

func threadTime() time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now); err != nil {
		panic(err)
	}
	return time.Duration(now.Nano())
}

// measure calls step before each frame, and reports the UI thread's CPU time from one to the next: the step,
// Fyne's layout and its painting. Time that the driver spends on threads of its own is not in it.
func measure(b *testing.B, step func(direction float32)) {
	const warmUp, sweep = 60, 12
	var took []time.Duration
	frame, last, done := -warmUp, time.Duration(0), make(chan struct{})
	clock := &fyne.Animation{Duration: time.Hour, Tick: func(float32) {
		now := threadTime()
		switch frame++; {
		case frame > b.N+1:
			return
		case frame == b.N+1:
			close(done)
			return
		case frame > 0:
			took = append(took, now-last)
		}
		last = now
		step(float32(1 - 2*((frame+warmUp+sweep/2)/sweep%2)))
	}}
	fyne.Do(clock.Start)
	<-done
	fyne.DoAndWait(clock.Stop)
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
}

// BenchmarkPan pans graphs of 128 and 500 nodes by 48 pixels a frame: from afar, at half size and at full size.
func BenchmarkPan(b *testing.B) {
	recipe, large := gridRecipe(8, 15), gridRecipe(20, 24)
	if len(recipe.Nodes) != 128 || len(large.Nodes) != 500 {
		b.Fatalf("%d and %d nodes", len(recipe.Nodes), len(large.Nodes))
	}
	for _, zoom := range []float64{0.15, 0.3, 0.5, 1} {
		for _, each := range []*surface.Recipe{recipe, large} {
			b.Run(fmt.Sprintf("zoom=%v/workshop-%d", zoom, len(each.Nodes)), func(b *testing.B) {
				var shop *workshop.Workshop
				fyne.DoAndWait(func() {
					middle := middleOf(draft.New(each, draft.View{}, nil).Graph())
					shop = workshop.New(each, workshop.Options{View: fmt.Appendf(nil, `{"format": 1, "centre": [%v, %v], "zoom": %v}`, middle[0], middle[1], zoom)})
					window.SetContent(shop)
				})
				measure(b, func(direction float32) {
					shop.TypedKey(&fyne.KeyEvent{Name: map[float32]fyne.KeyName{1: fyne.KeyLeft, -1: fyne.KeyRight}[direction]})
				})
			})
		}
		b.Run(fmt.Sprintf("zoom=%v/redraw", zoom), func(b *testing.B) {
			var plain *plainCanvas
			fyne.DoAndWait(func() {
				plain = newPlainCanvas(recipe, zoom)
				window.SetContent(plain.sheet)
			})
			measure(b, func(direction float32) { plain.pan(48 * direction) })
		})
	}
}
