package relay_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

const tick = time.Second / state.TicksPerSecond

// cost is what a process has used of the processor, and holds of memory.
type cost struct {
	cpu   time.Duration
	bytes uint64
}

func reportCost() {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It cannot fail for the caller itself.
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	fmt.Println(usage.Utime.Nano()+usage.Stime.Nano(), memory.HeapAlloc+memory.StackInuse)
}

func (p *process) cost(b *testing.B) (c cost) {
	_, err := fmt.Fprintln(p.in)
	check(b, err)
	_, err = fmt.Fscanln(p.out, &c.cpu, &c.bytes)
	check(b, err)
	return c
}

// servedApart makes rooms, and returns the relay that serves them from a process of its own.
func servedApart(b *testing.B, options relay.Options, rooms int) (*process, []protocol.Invitation) {
	for i := range rooms {
		options.Rooms = append(options.Rooms, fmt.Sprint("room", i))
	}
	maker := roomtest.Relay(b, options)
	var invitations []protocol.Invitation
	for i := range rooms {
		invitations = append(invitations, seeded(b, maker, fmt.Sprint("room", i), roomtest.Yard).Traveler)
	}
	maker.Close()
	served := spawn(b, append([]string{"relay", options.NATS, options.Store}, options.Rooms...)...)
	for i := range invitations {
		invitations[i].Address = served.addresses[0]
	}
	return served, invitations
}

// delays gathers durations from many goroutines.
type delays struct {
	mu   sync.Mutex
	list []time.Duration
}

func (d *delays) add(delay time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.list = append(d.list, delay)
}

func (d *delays) take() []time.Duration {
	d.mu.Lock()
	defer d.mu.Unlock()
	list := d.list
	d.list = nil
	return list
}

func reportDelays(b *testing.B, list []time.Duration) {
	slices.Sort(list)
	for _, percent := range []int{50, 95, 99} {
		b.ReportMetric(list[len(list)*percent/100].Seconds()*1000, fmt.Sprintf("p%d-ms", percent))
	}
}

// BenchmarkMotion has every traveler move at 30 Hz, each at a phase of its own; one iteration is one tick.
// The delay runs from the sender's Move to a receiver's callback.
func BenchmarkMotion(b *testing.B) {
	for _, size := range []struct{ rooms, travelers int }{{1, 32}, {2, 8}, {5, 8}, {10, 8}, {20, 8}, {2, 32}, {20, 32}} {
		b.Run(fmt.Sprintf("rooms=%d/travelers=%d", size.rooms, size.travelers), func(b *testing.B) {
			served, rooms := servedApart(b, relay.Options{Location: relay.Location{Store: b.TempDir()}}, size.rooms)
			idle, began := served.cost(b), time.Now()
			var measured delays
			var received atomic.Int64
			observe := func(motions []protocol.Motion) {
				received.Add(int64(len(motions)))
				// Any one motion of a batch stands for the rest, which keeps the benchmark's own cost down.
				if motion := motions[rand.N(len(motions))]; motion.Place != "" {
					measured.add(time.Since(began) - time.Duration(motion.Position[0]*float64(time.Second)))
				}
			}
			var travelers []*client.Client
			for _, invitation := range rooms {
				for i := range size.travelers {
					name := fmt.Sprint("Traveler ", i)
					c, err := client.Join(b.Context(), client.Options{Invitation: invitation, Name: name, Key: keyOf(name), OnMotion: observe})
					check(b, err)
					b.Cleanup(c.Close)
					travelers = append(travelers, c)
				}
			}
			for _, c := range travelers {
				go walk(b.Context(), c, began)
			}
			time.Sleep(time.Second)
			before, since := served.cost(b), time.Now()
			measured.take()
			received.Store(0)
			for b.Loop() {
				time.Sleep(tick)
			}
			list, count, seconds := measured.take(), received.Load(), time.Since(since).Seconds()
			after, roomCount := served.cost(b), float64(size.rooms)
			reportDelays(b, list)
			b.ReportMetric(100*(after.cpu-before.cpu).Seconds()/seconds/roomCount, "%core/room")
			b.ReportMetric((float64(after.bytes)-float64(idle.bytes))/1024/roomCount, "KiB/room")
			b.ReportMetric(float64(count)/seconds/roomCount/float64(size.travelers*size.travelers), "Hz-delivered")
		})
	}
}

// walk sends poses that hold the time at which they were made.
func walk(ctx context.Context, c *client.Client, began time.Time) {
	time.Sleep(rand.N(tick))
	ticks := time.NewTicker(tick)
	defer ticks.Stop()
	for ctx.Err() == nil {
		c.Move(protocol.Pose{Place: "yard", Position: [3]float64{time.Since(began).Seconds()}})
		<-ticks.C
	}
}

// BenchmarkInteraction works a door in each of 20 rooms at once, ten times a second; one iteration is one
// round. The delay runs until the stored answer is back.
func BenchmarkInteraction(b *testing.B) {
	for _, store := range []string{"embedded", "cluster"} {
		b.Run(store, func(b *testing.B) {
			options := relay.Options{Location: relay.Location{Store: b.TempDir()}}
			var processes []*process
			if store == "cluster" {
				nodes := startCluster(b)
				options = relay.Options{Location: relay.Location{NATS: nodes.urls()}}
				for _, node := range nodes.nodes {
					processes = append(processes, node)
				}
			}
			served, rooms := servedApart(b, options, 20)
			used := func() (total time.Duration) {
				for _, p := range append(processes, served) {
					total += p.cost(b).cpu
				}
				return total
			}
			var travelers []*client.Client
			for _, invitation := range rooms {
				travelers = append(travelers, join(b, invitation, "Ann"))
			}
			var measured delays
			before, round := used(), uint64(0)
			for b.Loop() {
				round++
				var all sync.WaitGroup
				for _, c := range travelers {
					all.Go(func() {
						time.Sleep(rand.N(100 * time.Millisecond))
						began := time.Now()
						c.Intend(hatch(round, round%2 == 1))
						if _, err := c.Await(b.Context(), answered); err != nil {
							b.Error(err)
						}
						measured.add(time.Since(began))
					})
				}
				all.Wait()
			}
			list := measured.take()
			reportDelays(b, list)
			b.ReportMetric((used()-before).Seconds()*1000/float64(len(list)), "cpu-ms/interaction")
		})
	}
}
