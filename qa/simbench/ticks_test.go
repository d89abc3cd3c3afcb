package simbench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"
)

const heapTicks = 300

// heap drops props in ten layers, which lean so that they topple. More props make it wider, and no higher.
func heap(props int) []string {
	const layers = 10
	perLayer := props / layers
	side := int(math.Ceil(math.Sqrt(float64(perLayer))))
	var objects []string
	for i := range props {
		layer, cell := float64(i/perLayer), i%perLayer
		objects = append(objects, fmt.Sprintf(`{"id": "prop-%d", "shape": "box", "body": "dynamic", "position": [%g, %g, %g], "rotation": [0, %d, 0]}`,
			i, 5+1.5*float64(cell%side)+0.3*layer, 1+1.5*layer, -5-1.5*float64(cell/side), i*17%360))
	}
	return objects
}

func TestTicksAreMeasuredUntilCancelled(t *testing.T) {
	world := place(heap(20), staticObjects(1))
	if cost, err := MeasureTicks(t.Context(), world, nil, 1); err != nil || cost.MeanMs <= 0 || cost.MeanMs != cost.P95Ms {
		t.Errorf("one tick is its own mean and percentile, but got %+v, %v", cost, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := MeasureTicks(ctx, world, nil, 1000); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// scaling plays worlds of each size, and reports the mean tick, also as a multiple of the first that was run.
// One operation is a whole play.
func scaling(b *testing.B, name string, sizes []int, build func(size int) []byte) {
	var first float64
	for _, size := range sizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			world := build(size)
			keepWorld(b, fmt.Sprint(name, "-", size), world)
			var means series
			for b.Loop() {
				cost, err := MeasureTicks(b.Context(), world, nil, heapTicks)
				if err != nil {
					b.Fatal(err)
				}
				means = append(means, cost.MeanMs)
			}
			checkpoints, err := Measure(b.Context(), world, nil, 1)
			if err != nil {
				b.Fatal(err)
			}
			if first == 0 {
				first = means.mean()
			}
			b.ReportMetric(means.mean(), "mean-tick-ms")
			b.ReportMetric(means.mean()/first, "x-first")
			b.ReportMetric(float64(checkpoints.Bytes), "checkpoint-bytes")
		})
	}
}

func BenchmarkStaticObjects(b *testing.B) {
	scaling(b, "static", []int{120, 1200, 12000}, func(count int) []byte { return place(heap(200), staticObjects(count)) })
}

func BenchmarkHeap(b *testing.B) {
	scaling(b, "heap", []int{250, 2500}, func(count int) []byte { return place(heap(count), staticObjects(1)) })
}
