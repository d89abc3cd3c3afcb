package drill

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// CapsuleExtension ends the name of a capsule's file.
const CapsuleExtension = ".capsule"

// A capsule is a ZIP archive of these. Unpacked, the drills run as they are.
const (
	manifestName = "capsule.json"
	// drillName is what was asked for, and playedName the input and edits that survived its faults.
	drillName   = "run.drill.json"
	playedName  = "played.drill.json"
	worldFolder = "world"
	worldName   = "capsule.world.json"
	digestsName = "digests.txt"
)

// The limits on a capsule, once unpacked.
const (
	maxCapsuleFiles = 20_000
	maxCapsuleBytes = 2 << 30
	maxDigestBytes  = 65 << 20
)

// firstProfile is that of the capsules that name none.
const firstProfile = "atelier.simulation.1"

type manifest struct {
	Format  int    `json:"format" required:"true" range:"1,1"`
	Atelier string `json:"atelier"`
	// Profile names the rules of the simulation that the run was recorded under.
	Profile string `json:"profile" limit:"256"`
	Name    string `json:"name"`
	// Tick is the moment worth looking at: the first failure, or else the first fault, or else the end.
	Tick int `json:"tick" range:"0,1000000"`
	// Verdict says what happened then.
	Verdict string `json:"verdict"`
	Passed  bool   `json:"passed"`
	// TryAgain says why the run ended in Try again, if it did.
	TryAgain string `json:"tryAgain"`
	// Checkpoints lists the ticks whose sealed states the capsule holds.
	Checkpoints []state.Tick `json:"checkpoints" limit:"1024"`
}

func checkpointName(tick state.Tick) string { return fmt.Sprintf("checkpoints/%d.json", tick) }

// SaveCapsule writes one file that holds the run: its world, assets, input, faults and digests. For a sweep
// it is the first run that did not match. The result must come from a run with Options.Digests.
func (r *Result) SaveCapsule(path string) error {
	about := manifest{Format: 1, Atelier: buildinfo.Version(), Profile: checkpoint.Profile, Name: filepath.Base(r.Drill)}
	run, marked := r, r.Failures
	if r.Sweep != nil && r.Sweep.first != nil {
		mismatch := r.Sweep.Mismatches[0]
		run, marked = r.Sweep.first, []Failure{{Tick: mismatch.Tick, Message: "compared with a clean run, " + mismatch.Message}}
	}
	if run.recording == nil {
		return fmt.Errorf("there is nothing to put in a capsule: %s never started", r.Drill)
	}
	about.Passed, about.TryAgain, about.Tick = run.Passed, run.TryAgain, int(run.recording.Last)
	if len(marked) > 0 {
		about.Tick, about.Verdict = min(int(marked[0].Tick), about.Tick), marked[0].Message
	} else if len(run.Faults) > 0 {
		about.Tick, about.Verdict = min(int(run.Faults[0].Tick), about.Tick), string(run.Faults[0].Kind)+" struck here"
	}
	files, err := run.capsuleFiles(about)
	if err != nil {
		return err
	}
	packed, err := pack(files)
	if err != nil {
		return err
	}
	written, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err == nil {
		err = checkEntries(written.File)
	}
	if err != nil {
		return fmt.Errorf("the run does not fit in a capsule: %w", err)
	}
	return new(output.Guard).Write(path, packed)
}

func (r *Result) capsuleFiles(about manifest) ([]atomicfile.File, error) {
	played, err := playedIn(r.recording)
	if err != nil {
		return nil, err
	}
	files, err := r.plan.worldFiles(worldFolder, worldName)
	if err != nil {
		return nil, err
	}
	made, err := productFiles(map[string][]product.Set{drillName: r.productsByEdit(), playedName: played.products})
	if err != nil {
		return nil, err
	}
	files = append(files, made...)
	for _, taken := range r.recording.Checkpoints {
		if n := len(about.Checkpoints); n == 0 || about.Checkpoints[n-1] != taken.Tick {
			about.Checkpoints = append(about.Checkpoints, taken.Tick)
			files = append(files, atomicfile.File{Name: checkpointName(taken.Tick), Data: taken.Sealed})
		}
	}
	manifestText, manifestErr := jsonfile.Encode(&about)
	drillText, drillErr := r.repeatable(r.plan).marshal(worldFolder + "/" + worldName)
	playedText, playedErr := played.marshal(worldFolder + "/" + worldName)
	return append([]atomicfile.File{
		{Name: manifestName, Data: manifestText},
		{Name: drillName, Data: drillText},
		{Name: playedName, Data: playedText},
		{Name: digestsName, Data: []byte(strings.Join(r.digests(), "\n") + "\n")},
	}, files...), errors.Join(manifestErr, drillErr, playedErr)
}

func pack(files []atomicfile.File) ([]byte, error) {
	total := 0
	for _, file := range files {
		if total += len(file.Data); total > maxCapsuleBytes || len(files) > maxCapsuleFiles || file.Name == digestsName && len(file.Data) > maxDigestBytes {
			return nil, fmt.Errorf("the capsule could not be opened again: it may hold %d files, %d GiB in all and %d MiB of digests",
				maxCapsuleFiles, maxCapsuleBytes>>30, maxDigestBytes>>20)
		}
	}
	var packed bytes.Buffer
	archive, now := zip.NewWriter(&packed), time.Now()
	for _, file := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: now})
		if err == nil {
			_, err = entry.Write(file.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// capsule is an open capsule, all of whose entries are plain files that lie inside it.
type capsule struct {
	*zip.ReadCloser
	manifest
	path  string
	world *world.World
}

func openCapsule(path string) (*capsule, error) {
	archive, err := zip.OpenReader(path)
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, err
	} else if archive == nil {
		return nil, fmt.Errorf("%s is not a capsule, or is cut short", path)
	}
	c := &capsule{ReadCloser: archive, path: path}
	if err := c.load(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), archive.Close())
	}
	return c, nil
}

func checkEntries(files []*zip.File) error {
	if len(files) > maxCapsuleFiles {
		return fmt.Errorf("it holds %d files, past the limit of %d", len(files), maxCapsuleFiles)
	}
	var total uint64
	for _, file := range files {
		name := strings.TrimSuffix(file.Name, "/")
		if !fs.ValidPath(name) || strings.Contains(name, `\`) {
			return fmt.Errorf("%q lies outside the capsule", file.Name)
		}
		if mode := file.Mode(); !mode.IsRegular() && !mode.IsDir() {
			return fmt.Errorf("%q is not a plain file", file.Name)
		}
		// The reader refuses an entry that turns out longer than it says.
		if total += min(file.UncompressedSize64, maxCapsuleBytes+1); total > maxCapsuleBytes {
			return fmt.Errorf("unpacked it is past the limit of %d GiB", maxCapsuleBytes>>30)
		}
	}
	return nil
}

func (c *capsule) load() error {
	if err := checkEntries(c.File); err != nil {
		return err
	}
	text, err := c.read(manifestName, jsonfile.MaxBytes)
	if err != nil {
		return err
	}
	if err := jsonfile.Read(manifestName, text, &c.manifest, nil).Err(); err != nil {
		return err
	}
	c.Profile = cmp.Or(c.Profile, firstProfile)
	if text, err = c.read(worldFolder+"/"+worldName, jsonfile.MaxBytes); err != nil {
		return err
	}
	var problems diag.Problems
	c.world, problems = world.Parse(worldName, text)
	return problems.Err()
}

func (c *capsule) read(name string, limit int) ([]byte, error) {
	data, err := bounded.ReadFile(c, name, limit)
	if err != nil {
		return nil, fmt.Errorf("cannot read its %s: %w", name, err)
	}
	return data, nil
}

// plan returns one of the capsule's drills. Whatever it names, it gets the capsule's world and no other file.
func (c *capsule) plan(name string) (*Plan, error) {
	text, err := c.read(name, jsonfile.MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.path, err)
	}
	d, problems := drillfile.Parse(name, text)
	if d == nil {
		return nil, fmt.Errorf("%s: %w", c.path, problems)
	}
	// Under the first rules a fall was no failure, and no drill could expect one.
	d.AllowFalls = d.AllowFalls || c.Profile == firstProfile
	products, err := c.products(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.path, err)
	}
	played := product.Set{}
	for _, set := range products {
		maps.Copy(played, set)
	}
	var outside diag.Problems
	worlds, problems := d.ApplyEdits(c.world, expand.New().Using(played).Effective, func(field, _ string) *world.World {
		outside.Addf(field, "a capsule's edit cannot name a file")
		return nil
	})
	if err := append(problems, outside...).Err(); err != nil {
		return nil, fmt.Errorf("%s: %s: %w", c.path, name, err)
	}
	return &Plan{Name: c.Name, Drill: *d, worlds: worlds, products: products}, nil
}
