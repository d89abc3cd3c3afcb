package relay_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/atelier/atelier/room/internal/client"
	"github.com/atelier/atelier/room/internal/roomtest"
	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/room/relay"
)

// The test binary also stands in for a NATS server and for a relay, so that they can be killed outright.
// Each prints its addresses on a line, and its cost for each line of input, and ends when that does.
func TestMain(m *testing.M) {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 4 && args[0] == "node":
		err = runNode(args[1], args[2], args[3])
	case len(args) >= 4 && args[0] == "relay":
		err = runRelay(relay.Options{Location: relay.Location{NATS: args[1], Store: args[2]}, Rooms: args[3:], Listen: "127.0.0.1:0"})
	default:
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	for asked := bufio.NewScanner(os.Stdin); asked.Scan(); {
		reportCost()
	}
}

func runNode(name, store, routes string) error {
	node, err := server.NewServer(&server.Options{
		ServerName: name, Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: store, NoLog: true, NoSigs: true,
		Cluster: server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: server.RANDOM_PORT}, Routes: server.RoutesFromStr(routes),
	})
	if err != nil {
		return err
	}
	if node.Start(); !node.ReadyForConnections(3 * time.Minute) {
		return errors.New("the node did not start")
	}
	_, err = fmt.Println(node.ClientURL(), node.ClusterAddr())
	return err
}

func runRelay(options relay.Options) error {
	r, err := relay.Start(context.Background(), options)
	if err == nil {
		_, err = fmt.Println(r.Address())
	}
	return err
}

type process struct {
	*exec.Cmd
	addresses []string
	in        io.Writer
	out       *bufio.Reader
}

func spawn(t testing.TB, args ...string) *process {
	t.Helper()
	executable, err := os.Executable()
	check(t, err)
	p := &process{Cmd: exec.Command(executable, args...)}
	p.Stderr = os.Stderr
	p.in, err = p.StdinPipe()
	check(t, err)
	out, err := p.StdoutPipe()
	check(t, err)
	check(t, p.Start())
	t.Cleanup(p.kill)
	p.out = bufio.NewReader(out)
	line, err := p.out.ReadString('\n')
	check(t, err)
	p.addresses = strings.Fields(line)
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill() // It may have been killed already.
	_ = p.Wait()
}

// cluster is three NATS servers, by name.
type cluster struct {
	nodes  map[string]*process
	routes map[string]*roomtest.Proxy
}

func (c cluster) urls() string {
	var urls []string
	for _, node := range c.nodes {
		urls = append(urls, node.addresses[0])
	}
	return strings.Join(urls, ",")
}

func (c cluster) kill(name string) {
	c.nodes[name].kill()
	c.routes[name].Redirect("")
	delete(c.nodes, name)
}

func startCluster(t testing.TB) cluster {
	t.Helper()
	// A server needs its routes before it has a port, so they lead through proxies.
	c := cluster{map[string]*process{}, map[string]*roomtest.Proxy{}}
	var routes []string
	for _, name := range []string{"a", "b", "c"} {
		c.routes[name] = roomtest.NewProxy(t, "")
		routes = append(routes, "nats://"+c.routes[name].Address())
	}
	for name, proxy := range c.routes {
		c.nodes[name] = spawn(t, "node", name, t.TempDir(), strings.Join(routes, ","))
		proxy.Redirect(c.nodes[name].addresses[1])
	}
	return c
}

// leader waits until the records' stream has a leader and a number of followers that are up to date.
func (c cluster) leader(t *testing.T, followers int) (name string) {
	t.Helper()
	conn, err := nats.Connect(c.urls(), nats.Timeout(time.Minute), nats.MaxReconnects(-1))
	check(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	check(t, err)
	roomtest.Eventually(t, func() error {
		stream, err := js.Stream(context.Background(), storage.RecordStream)
		if err != nil {
			return err
		}
		group := stream.CachedInfo().Cluster
		current := slices.DeleteFunc(group.Replicas, func(peer *jetstream.PeerInfo) bool { return !peer.Current })
		if name = group.Leader; name == "" || len(current) < followers {
			return fmt.Errorf("the stream's group is %+v", group)
		}
		return nil
	})
	return name
}

// inFlight runs a contest, and calls strike once some of its claims have been acknowledged and others have not.
func inFlight(t *testing.T, rivals []*client.Client, from, to int, strike func()) (acknowledged []protocol.Claim) {
	t.Helper()
	middle := (from + to) / 2
	contest(t, rivals, from, middle)
	for i := middle; i < to; i++ {
		for _, rival := range rivals {
			rival.Intend(protocol.Intent{ID: uint64(i + 1), Claim: coin(i)})
		}
		if i == (middle+to)/2 {
			for _, rival := range rivals {
				acknowledged = append(acknowledged, rival.View().State.Progress.Claims...)
			}
			strike()
		}
	}
	for _, rival := range rivals {
		await(t, rival, "the answers", answered)
	}
	return acknowledged
}

func TestNoAcknowledgedChangeIsLostWithTheLeaderOrARelay(t *testing.T) {
	t.Parallel()
	ctx, nodes := roomtest.Context(t), startCluster(t)
	steady := roomtest.Relay(t, relay.Options{Location: relay.Location{NATS: nodes.urls()}})
	doomed := spawn(t, "relay", nodes.urls(), "", "main")
	room, proxy := seeded(t, steady, "main", coins(100)), roomtest.NewProxy(t, doomed.addresses[0])
	ann, bob := join(t, room.Editor, "Ann"), join(t, via(proxy.Address(), room.Editor), "Bob")
	rivals, bobAtFirst := []*client.Client{ann, bob}, bob.View().Self

	seeAt(t, ann, bob, 1)
	seeAt(t, bob, ann, 2)
	check(t, bob.Say("from the other relay"))
	await(t, ann, "the chat", func(v client.View) bool { return v.ChatCount == 1 && len(v.Roster) == 2 })
	_, err := publish(ctx, bob.Revisions, 1, coins(120))
	check(t, err)

	leader := nodes.leader(t, 2)
	acknowledged := inFlight(t, rivals, 0, 60, func() { nodes.kill(leader) })
	if next := nodes.leader(t, 1); next == leader {
		t.Errorf("%s still leads", next)
	}
	third, err := publish(ctx, bob.Revisions, 2, coins(121))
	check(t, err)

	acknowledged = append(acknowledged, inFlight(t, rivals, 60, 120, func() {
		doomed.kill()
		proxy.Redirect("")
		proxy.Redirect(spawn(t, "relay", nodes.urls(), "", "main").addresses[0])
	})...)

	story := agreeOnWinners(t, rivals, 120)
	for _, claim := range acknowledged {
		if !slices.Contains(story.Claims, claim) {
			t.Errorf("%+v was acknowledged, and is lost", claim)
		}
	}
	if view := bob.View(); len(acknowledged) < 2*(30+90) || view.Self != bobAtFirst || view.State.Revision != third.Revision {
		t.Errorf("after %d acknowledged claims, the view is %+v at %+v", len(acknowledged), view.Self, view.State.Revision)
	}
	for _, text := range []string{coins(100), coins(120), coins(121)} {
		_, err := bob.Download(ctx, protocol.BlobOf([]byte(text)), nil)
		check(t, err)
	}
	seeAt(t, ann, bob, 3)

	// Ann and Bob are at different relays, and the administrator is at neither.
	admin := openAdmin(t, relay.Location{NATS: nodes.urls()})
	check(t, admin.Revoke(ctx, "main", protocol.Editor))
	for _, rival := range rivals {
		expectEnded(t, rival, "revoked")
	}
	cy := join(t, via(proxy.Address(), room.Traveler), "Cy")
	check(t, admin.Remove(ctx, "main"))
	expectEnded(t, cy, "closed the room")
}

func TestNoAcknowledgedChangeIsLostWithAnEmbeddedStore(t *testing.T) {
	t.Parallel()
	store := t.TempDir()
	maker := roomtest.Relay(t, relay.Options{Location: relay.Location{Store: store}})
	room := seeded(t, maker, "main", coins(40))
	maker.Close()
	doomed := spawn(t, "relay", "", store, "main")
	proxy := roomtest.NewProxy(t, doomed.addresses[0])
	invitation := via(proxy.Address(), room.Traveler)
	rivals := []*client.Client{join(t, invitation, "Ann"), join(t, invitation, "Bob")}
	acknowledged := inFlight(t, rivals, 0, 40, func() {
		doomed.kill()
		proxy.Redirect("")
		proxy.Redirect(spawn(t, "relay", "", store, "main").addresses[0])
	})
	story := agreeOnWinners(t, rivals, 40)
	if lost := slices.DeleteFunc(acknowledged, func(c protocol.Claim) bool { return slices.Contains(story.Claims, c) }); len(lost) > 0 {
		t.Errorf("lost %+v", lost)
	}
}
