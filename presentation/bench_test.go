package presentation

import (
	"fmt"
	"testing"
)

func BenchmarkScene(b *testing.B) {
	for _, count := range []int{1500, 40000} {
		list := make([]*Object, count)
		for i := range list {
			list[i] = box(fmt.Sprint("object-", i), float64(i))
		}
		build := func() *Scene { return must(NewScene(Environment{Limits: ExtendedLimits}, list, nil))(b) }
		b.Run(fmt.Sprint("build/", count), func(b *testing.B) {
			for b.Loop() {
				build()
			}
		})
		b.Run(fmt.Sprint("move-200/", count), func(b *testing.B) {
			scene, moved := build(), list[:200]
			for b.Loop() {
				for _, object := range moved {
					object.Matrix[13]++
				}
				next := must(scene.Apply(Patch{Objects: moved}))(b)
				Diff(scene, next)
				scene = next
			}
		})
	}
}
